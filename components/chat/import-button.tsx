import { Upload } from "lucide-react";
import { type ReactNode, useEffect, useRef } from "react";
import { Button } from "@/components/ui/button";
import { offline } from "@/lib/client/api";
import { takeBrokenImport } from "@/lib/client/chat/import/state";
import { useText, withPhrases } from "@/lib/client/locale";
import { toast, toastError } from "@/lib/client/toasts";
import { chatListText } from "@/lib/client/translations/chat-list";
import { shellText } from "@/lib/client/translations/shell";

export function ImportButton({ onImported }: { onImported(): void }): ReactNode {
  const t = useText(chatListText);
  const caption = useText(shellText).importChats;
  const input = useRef<HTMLInputElement>(null);
  useEffect(() => {
    const file = takeBrokenImport();
    if (file) toast(t.importBroken(file));
  }, [t]);
  const importFiles = async (files: File[]): Promise<void> => {
    if (files.length === 0) return;
    const { importInView } = await withPhrases(import("./import-card")).catch(() => Promise.reject(offline()));
    await importInView(files, onImported);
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
        accept=".json,.jsonl,.zip"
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
