import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import type { Chat } from "@/lib/chat/types";
import { useRole } from "@/lib/client/actor";
import { updateChat } from "@/lib/client/chat/store";
import { formatCount } from "@/lib/client/format";
import { useText } from "@/lib/client/locale";
import { useNextRequest } from "@/lib/client/queries/preview";
import { droppedText } from "@/lib/client/translations/dropped-rounds";
import type { Limit } from "@/lib/prompt/trim";

/** What the choice comes to, as the server works it out for the next request. */
function Outlook({ chat }: { chat: Chat }): ReactNode {
  const t = useText(droppedText);
  const { data, error } = useNextRequest(chat);
  // One from before the choice is still there for a moment.
  if (error || !data?.fillContext) return null;
  if (data.limit) return t.stillDropped(data.dropped, t[data.limit.by](formatCount(data.limit.size)));
  return data.model.contextTokens === null ? t.allUnchecked : t.allFit;
}

/** The line below the last round that was not sent. `limit` is absent from a reply that an older version kept. */
export function DroppedRounds({ chat, count, limit }: { chat: Chat; count: number; limit?: Limit }): ReactNode {
  const t = useText(droppedText);
  const isOwner = useRole() === "owner";
  const couldSendMore = limit?.by !== "context";
  const rule = <span className="min-w-4 flex-1 border-line-strong border-t border-dashed" />;
  return (
    <div data-testid="dropped-rounds" className="flex flex-col items-center gap-1.5 text-center text-muted text-xs">
      <p className="flex items-center gap-3 self-stretch text-balance">
        {rule}
        {t.dropped(count, limit ? t[limit.by](formatCount(limit.size)) : "")}
        {rule}
      </p>
      {isOwner && (chat.fillContext || couldSendMore) && (
        <Button small onClick={() => updateChat(chat.id, { fillContext: !chat.fillContext || undefined })}>
          {chat.fillContext ? t.usualLimit : t.fill}
        </Button>
      )}
      <p role="status" className="max-w-md text-balance">
        {chat.fillContext && <Outlook chat={chat} />}
      </p>
    </div>
  );
}
