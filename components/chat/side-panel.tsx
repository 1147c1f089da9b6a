import { X } from "lucide-react";
import { type KeyboardEvent, type ReactNode, Suspense, useId } from "react";
import { lazyPart } from "@/components/shell/lazy-part";
import { IconButton } from "@/components/ui/button";
import { Loading } from "@/components/ui/loaded";
import type { Chat } from "@/lib/chat/types";
import { askAgain } from "@/lib/client/chat/send";
import { PANEL_TABS, usePanelView } from "@/lib/client/inspector/panel";
import { useText } from "@/lib/client/locale";
import { useRunning } from "@/lib/client/tasks";
import { chatText } from "@/lib/client/translations/chat";
import { editorText } from "@/lib/client/translations/editor";
import { stripText } from "@/lib/client/translations/request-strip";

const PersonaEditor = lazyPart(async () => (await import("@/components/persona/persona-editor")).PersonaEditor);
const Inspector = lazyPart(async () => (await import("@/components/inspector/inspector")).Inspector);

interface SidePanelProps {
  chat: Chat;
  /** Called when the chat should come into view, so that a sheet can close. */
  onLeave?(): void;
  /** For a docked panel. A sheet has its own close button. */
  onClose?(): void;
}

function PersonaTab({ chat, onLeave }: SidePanelProps): ReactNode {
  const t = useText(editorText);
  const busy = useRunning(chat.id);
  const again = (): void => {
    askAgain(chat);
    onLeave?.();
  };
  if (!chat.personaId) return <p className="p-4 text-muted leading-relaxed">{t.noPersona}</p>;
  return <PersonaEditor id={chat.personaId} model={chat.model} onAskAgain={chat.headId && !busy ? again : undefined} />;
}

export function SidePanel({ chat, onLeave, onClose }: SidePanelProps): ReactNode {
  const t = useText(stripText);
  const names = { persona: useText(chatText).persona, request: t.request };
  const current = usePanelView(({ tab }) => tab);
  const id = useId();
  const moveByKey = (event: KeyboardEvent): void => {
    const other = PANEL_TABS.find((tab) => tab !== current);
    const tab = { ArrowLeft: other, ArrowRight: other, Home: PANEL_TABS[0], End: PANEL_TABS[1] }[event.key];
    if (!tab) return;
    event.preventDefault();
    usePanelView.setState({ tab });
    document.getElementById(id + tab)?.focus();
  };
  return (
    <>
      <div className="flex shrink-0 items-center justify-between border-b px-2">
        <div role="tablist" aria-label={t.panel} className="flex" onKeyDown={moveByKey}>
          {PANEL_TABS.map((tab) => (
            <button
              key={tab}
              type="button"
              role="tab"
              id={id + tab}
              aria-selected={tab === current}
              aria-controls={id}
              tabIndex={tab === current ? 0 : -1}
              onClick={() => usePanelView.setState({ tab })}
              className="mx-2 -mb-px h-11 border-transparent border-b-2 font-medium text-muted -outline-offset-2 hover:text-ink aria-selected:border-accent aria-selected:text-ink"
            >
              {names[tab]}
            </button>
          ))}
        </div>
        {onClose && <IconButton small icon={X} label={t.hide} onClick={onClose} />}
      </div>
      <div role="tabpanel" id={id} aria-labelledby={id + current} className="flex min-h-0 flex-1 flex-col">
        <Suspense fallback={<Loading />}>
          {current === "persona" ? <PersonaTab chat={chat} onLeave={onLeave} /> : <Inspector chat={chat} />}
        </Suspense>
      </div>
    </>
  );
}
