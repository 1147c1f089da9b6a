import type { ReactNode } from "react";
import { useCompletions } from "@/components/abilities/use-completions";
import { RequestStrip } from "@/components/inspector/request-strip";
import { useRemember } from "@/components/memory/use-remember";
import { ModelNotice } from "@/components/settings/model-notice";
import { preloadable } from "@/components/shell/lazy-part";
import { useMinWidth } from "@/components/ui/use-media";
import { parseCommand, parseRemember } from "@/lib/chat/commands";
import type { Chat } from "@/lib/chat/types";
import { useRole } from "@/lib/client/actor";
import type { Take } from "@/lib/client/attachments/outgoing";
import { ask } from "@/lib/client/chat/send";
import { newChat, openChat } from "@/lib/client/chat/store";
import { composerKey } from "@/lib/client/chat/unsent";
import { useText } from "@/lib/client/locale";
import { stopTask, useRunning } from "@/lib/client/tasks";
import { toast } from "@/lib/client/toasts";
import { chatText } from "@/lib/client/translations/chat";
import { EMBEDDED } from "@/lib/model/types";
import { ChatFiles } from "./chat-files";
import { Composer } from "./composer";
import { Guide } from "./guide";
import { GoneNotice } from "./other-model";
import { ReadAhead } from "./read-ahead";
import { ThinkingControl } from "./thinking-control";
import { ActiveOptions, TurnOptions } from "./turn-options";

const SummaryButton = preloadable(
  async () => (await import("./summary-button")).SummaryButton,
  () => null,
);

const ROOM_FOR_COMMAND_HINT = 480;

export function ChatFooter({ chat, onShowPersona }: { chat: Chat; onShowPersona(): void }): ReactNode {
  const t = useText(chatText);
  const isOwner = useRole() === "owner";
  const busy = useRunning(chat.id);
  const isWide = useMinWidth(ROOM_FOR_COMMAND_HINT);
  const completions = useCompletions();
  const remember = useRemember(chat);
  const startAfresh = (): void => {
    if (!chat.headId) return;
    newChat({ personaId: chat.personaId, model: chat.model });
    toast(t.afresh, () => openChat(chat.id));
  };
  const send = (text: string, take: Take): boolean => {
    const note = parseRemember(text);
    if (note !== undefined) return remember(note);
    const command = parseCommand(text);
    if (command === "soul") onShowPersona();
    else if (command === "reset") startAfresh();
    else {
      const attachments = !busy && take();
      if (!attachments) return false;
      ask(chat.id, chat.headId, text, attachments);
    }
    return true;
  };
  return (
    <div className="mx-auto flex w-full max-w-3xl shrink-0 flex-col gap-2 px-3 pb-2 sm:px-4">
      {(chat.model?.provider ?? EMBEDDED) === EMBEDDED && <ModelNotice />}
      <GoneNotice chat={chat} />
      {isOwner && <ReadAhead chat={chat} busy={busy} />}
      {isOwner && <Guide chat={chat} busy={busy} />}
      <ActiveOptions chat={chat} />
      <Composer
        draftKey={composerKey(chat)}
        busy={busy}
        placeholder={isWide ? t.placeholder : t.shortPlaceholder}
        completions={completions}
        readers={[{ persona: chat.personaId, model: chat.model }]}
        tools={
          <>
            <ThinkingControl chat={chat} />
            <TurnOptions chat={chat} />
            {isOwner && <ChatFiles chat={chat} busy={busy} />}
          </>
        }
        onSend={send}
        onStop={() => stopTask(chat.id)}
      />
      <div className="-mt-1 flex items-center gap-2 px-1 text-muted text-xs tabular-nums">
        <RequestStrip chat={chat} />
        {chat.headId && <SummaryButton chat={chat} />}
      </div>
    </div>
  );
}
