import { Upload } from "lucide-react";
import { type ReactNode, useRef } from "react";
import { Button } from "@/components/ui/button";
import { offline } from "@/lib/client/api";
import { openChat } from "@/lib/client/chat/store";
import { useText } from "@/lib/client/locale";
import { toast, toastError } from "@/lib/client/toasts";
import { chatListText } from "@/lib/client/translations/chat-list";
import { shellText } from "@/lib/client/translations/shell";

export function ImportButton({ onImported }: { onImported(): void }): ReactNode {
  const t = useText(chatListText);
  const caption = useText(shellText).importChats;
  const input = useRef<HTMLInputElement>(null);
  const importFiles = async (files: File[]): Promise<void> => {
    const { importArchive } = await import("@/lib/client/chat/import-archive").catch(() => Promise.reject(offline()));
    for (const file of files) {
      const { added, ids } = await importArchive(file);
      if (ids[0]) await openChat(ids[0]);
      toast(t.imported(added));
    }
    if (files.length > 0) onImported();
  };
  return (
    <>
      <Button
        small
        look="quiet"
        icon={Upload}
        data-tip={caption}
        className="w-7 px-0!"
        onClick={() => input.current?.click()}
      >
        <span className="sr-only">{caption}</span>
      </Button>
      <input
        ref={input}
        type="file"
        hidden
        multiple
        accept=".json"
        aria-label={t.importChats}
        onChange={({ target }) => {
          importFiles([...(target.files ?? [])]).catch(toastError);
          // Or choosing the same file twice would do nothing.
          target.value = "";
        }}
      />
    </>
  );
}
