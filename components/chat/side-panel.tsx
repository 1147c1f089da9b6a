import { X } from "lucide-react";
import { type KeyboardEvent, type ReactNode, Suspense, useEffect, useId, useState } from "react";
import { lazyPart } from "@/components/shell/lazy-part";
import { IconButton } from "@/components/ui/button";
import { Loading } from "@/components/ui/loaded";
import { TAB } from "@/components/ui/tab-links";
import type { Chat } from "@/lib/chat/types";
import { askAgain } from "@/lib/client/chat/send";
import { PANEL_TABS, usePanelView } from "@/lib/client/inspector/panel";
import { useText } from "@/lib/client/locale";
import { useReference } from "@/lib/client/queries/reference";
import { useRunning } from "@/lib/client/tasks";
import { chatText } from "@/lib/client/translations/chat";
import { commonText } from "@/lib/client/translations/common";
import { pinnedText } from "@/lib/client/translations/pinned";
import { stripText } from "@/lib/client/translations/request-strip";
import { shellText } from "@/lib/client/translations/shell";
import { fileNameOf } from "@/lib/persona/types";
import { PinnedText } from "./pinned-text";

const PersonaEditor = lazyPart(async () => (await import("@/components/persona/persona-editor")).PersonaEditor);
const Inspector = lazyPart(async () => (await import("@/components/inspector/inspector")).Inspector);

interface SidePanelProps {
  chat: Chat;
  /** Called when the chat should come into view, so that a sheet can close. */
  onLeave?(): void;
  /** For a docked panel. */
  onClose?(): void;
}

function PersonaTab({ chat, onLeave }: SidePanelProps): ReactNode {
  const t = useText(shellText);
  const busy = useRunning(chat.id);
  const reference = useReference(chat.personaId);
  const again = (): void => {
    askAgain(chat);
    onLeave?.();
  };
  if (!chat.personaId) return <p className="p-4 text-muted leading-relaxed">{t.noPersona}</p>;
  if (reference) return <PinnedText chat={chat} reference={reference} />;
  return <PersonaEditor id={chat.personaId} model={chat.model} onAskAgain={chat.headId && !busy ? again : undefined} />;
}

/** False until the page has been drawn once, so that the panel's code never holds up the composer. */
function useHasPainted(): boolean {
  const [painted, setPainted] = useState(false);
  useEffect(() => void requestAnimationFrame(() => setTimeout(setPainted, 0, true)), []);
  return painted;
}

export function SidePanel({ chat, onLeave, onClose }: SidePanelProps): ReactNode {
  const t = useText(stripText);
  const { persona } = useText(chatText);
  const { close } = useText(commonText);
  const { asPublished, oneVersion } = useText(pinnedText);
  const reference = useReference(chat.personaId);
  const pinned = reference && (reference.isPublished ? asPublished : oneVersion);
  const file = pinned ?? (chat.personaId && fileNameOf(chat.personaId));
  const names = { persona: file ?? persona, request: t.request };
  const hasPainted = useHasPainted();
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
      <div className="flex h-12 shrink-0 items-center justify-between gap-2 border-b px-2">
        <div role="tablist" aria-label={t.panel} className="flex min-w-0 gap-1 p-0.5" onKeyDown={moveByKey}>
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
              className={`${TAB} truncate last:shrink-0`}
            >
              {names[tab]}
            </button>
          ))}
        </div>
        <IconButton icon={X} label={onClose ? t.hide : close} onClick={onClose ?? onLeave} />
      </div>
      <div role="tabpanel" id={id} aria-labelledby={id + current} className="flex min-h-0 flex-1 flex-col">
        <Suspense fallback={<Loading />}>
          {hasPainted &&
            (current === "persona" ? <PersonaTab chat={chat} onLeave={onLeave} /> : <Inspector chat={chat} />)}
        </Suspense>
      </div>
    </>
  );
}
