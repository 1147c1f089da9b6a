import { type ReactNode, useState } from "react";
import { preloadable } from "@/components/shell/lazy-part";
import type { Chat } from "@/lib/chat/types";
import { useChatFiles } from "@/lib/client/queries/chat-files";
import { useNextRequest } from "@/lib/client/queries/preview";

const FilesButton = preloadable(
  async () => (await import("./chat-files-button")).FilesButton,
  () => null,
);

const FILE_TOOLS = ["read_file", "write_file", "edit_file", "list_files", "exec"];

/** The way to the folder on the server, for a chat that has files or a persona that can use them. */
export function ChatFiles({ chat, busy }: { chat: Chat; busy: boolean }): ReactNode {
  const [open, setOpen] = useState(false);
  const count = useChatFiles(chat.id, busy).data?.length ?? 0;
  const hasTools = useNextRequest(chat).data?.tools.some((tool) => FILE_TOOLS.includes(tool.function.name));
  if (!hasTools && count === 0 && !open) return null;
  return <FilesButton chatId={chat.id} count={count} open={open} setOpen={setOpen} />;
}
