import { Paperclip } from "lucide-react";
import { type ReactNode, Suspense, useState } from "react";
import { lazyPart } from "@/components/shell/lazy-part";
import { IconButton } from "@/components/ui/button";
import type { Chat } from "@/lib/chat/types";
import { useText } from "@/lib/client/locale";
import { useChatFiles } from "@/lib/client/queries/chat-files";
import { useNextRequest } from "@/lib/client/queries/preview";
import { chatFilesText } from "@/lib/client/translations/chat-files";

const FilesDialog = lazyPart(async () => (await import("./chat-files-dialog")).FilesDialog);

const FILE_TOOLS = ["read_file", "write_file", "edit_file", "list_files", "exec"];

/** The composer's paperclip, for a chat that has files or a persona that can use them. */
export function ChatFiles({ chat, busy }: { chat: Chat; busy: boolean }): ReactNode {
  const t = useText(chatFilesText);
  const [open, setOpen] = useState(false);
  const count = useChatFiles(chat.id, busy).data?.length ?? 0;
  const hasTools = useNextRequest(chat).data?.tools.some((tool) => FILE_TOOLS.includes(tool.function.name));
  if (!hasTools && count === 0 && !open) return null;
  return (
    <>
      <span className="relative flex">
        <IconButton icon={Paperclip} label={t.title} onClick={() => setOpen(true)} />
        {count > 0 && (
          <span className="pointer-events-none absolute top-0 right-0 min-w-4 rounded-full bg-accent px-1 text-center text-[10px] text-on-accent tabular-nums leading-4">
            {count}
          </span>
        )}
      </span>
      <Suspense>{open && <FilesDialog chatId={chat.id} onClose={() => setOpen(false)} />}</Suspense>
    </>
  );
}
