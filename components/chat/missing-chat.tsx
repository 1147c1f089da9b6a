import { MessageSquareOff } from "lucide-react";
import { type ReactNode, useEffect } from "react";
import { DeadEnd } from "@/components/shell/dead-end";
import { NotSyncing } from "@/components/sync/not-syncing";
import { Button } from "@/components/ui/button";
import { useRole } from "@/lib/client/actor";
import { restoreChat } from "@/lib/client/chat/deleted";
import { newChat, openChat, useChats } from "@/lib/client/chat/store";
import { useText } from "@/lib/client/locale";
import { chatListText } from "@/lib/client/translations/chat-list";
import { keptText } from "@/lib/client/translations/kept";
import { shellText } from "@/lib/client/translations/shell";

/** In place of a chat whose address leads nowhere. It gives way as soon as the chat arrives or is restored. */
export function MissingChat({ id }: { id: string }): ReactNode {
  const t = useText(chatListText);
  const { restore } = useText(keptText);
  const { newChat: startAfresh } = useText(shellText);
  const chat = useChats(({ chats }) => (Object.hasOwn(chats, id) ? chats[id] : undefined));
  const isOwner = useRole() === "owner";
  const isBack = Boolean(chat && !chat.deletedAt);
  useEffect(() => {
    if (isBack) void openChat(id);
  }, [isBack, id]);
  if (isBack) return null;
  return (
    <DeadEnd icon={MessageSquareOff} title={chat ? t.wasDeleted : t.notHere} lead={chat?.title ?? t.notHereLead}>
      {!chat && isOwner && <NotSyncing />}
      <div className="flex gap-2">
        {chat && (
          <Button look="primary" onClick={() => restoreChat(id)}>
            {restore}
          </Button>
        )}
        <Button look={chat ? "plain" : "primary"} onClick={() => newChat()}>
          {startAfresh}
        </Button>
      </div>
    </DeadEnd>
  );
}
