import { type ReactNode, useMemo, useRef } from "react";
import { Button } from "@/components/ui/button";
import type { Move } from "@/lib/chat/first-moves";
import type { Chat } from "@/lib/chat/types";
import { askAgain } from "@/lib/client/chat/send";
import { threadOf, useChats } from "@/lib/client/chat/store";
import { editPersona, useDraft } from "@/lib/client/drafts";
import { enterEditor } from "@/lib/client/inspector/panel";
import { useLocale, useText } from "@/lib/client/locale";
import { usePersonaFile } from "@/lib/client/queries/personas";
import { guideMoveText } from "@/lib/client/translations/guide-move";
import { addLine, changedLine, removeLine, starterLineFor } from "@/lib/persona/starter-line";
import { fileNameOf } from "@/lib/persona/types";

interface MoveProps {
  chat: Chat;
  personaId: string;
  move: Exclude<Move, "ask">;
  busy: boolean;
  onDone(): void;
}

function Line({ label, text, isInFile }: { label: string; text: string; isInFile: boolean }): ReactNode {
  const look = isInFile ? "bg-raised" : "border-line-strong border-dashed";
  return (
    <p
      data-testid="guide-line"
      className={`flex min-w-0 grow basis-64 gap-2 rounded-lg border px-2.5 py-[3px] ${look}`}
    >
      <span className={`shrink-0 tabular-nums ${isInFile ? "text-warning" : "text-muted"}`}>{label}</span>
      <span dir="auto" className="wrap-anywhere line-clamp-2">
        {text}
      </span>
    </p>
  );
}

/** The guide's words and buttons once a question has its reply. */
export function GuideMove({ chat, personaId, move, busy, onDone }: MoveProps): ReactNode {
  const t = useText(guideMoveText);
  const locale = useLocale();
  const { data, error } = usePersonaFile(personaId);
  const file = error ? undefined : data;
  const source = useDraft(personaId)?.source ?? file?.source ?? "";
  const changed = useMemo(() => file && changedLine(file.source, source), [file, source]);
  const starter = useMemo(() => file && starterLineFor(source, locale), [file, source, locale]);
  const isSame = useChats((state) => {
    const thread = threadOf(state, chat.id);
    const last = thread[chat.headId ?? ""];
    return last?.role === "assistant" && last.content === thread[last.besideId ?? ""]?.content;
  });
  const mainButton = useRef<HTMLButtonElement>(null);
  // What the button does depends on the file, and must not change under a finger.
  if (!file && !error) return null;
  const name = fileNameOf(personaId);
  const takeOut = (): void => {
    if (file && changed) editPersona(file, removeLine(source, changed.number));
    mainButton.current?.focus();
  };

  const { lead, label, run } = {
    change:
      file && starter
        ? { lead: t.change(name), label: t.tryLine, run: () => editPersona(file, addLine(source, starter)) }
        : { lead: error?.message ?? t.changeAny(name), label: t.open(name), run: enterEditor },
    compare: {
      lead: busy ? t.asking : changed ? t.drafted(name) : t.changed(name),
      label: t.askAgain,
      run: () => askAgain(chat),
    },
    done: { lead: isSame ? t.same : t.done, label: t.finish, run: onDone },
  }[move];
  const isOffering = move === "change" && starter;

  return (
    <div className="flex flex-col gap-2">
      <p className="text-muted">{lead}</p>
      <div className="flex flex-wrap items-center justify-end gap-2">
        {isOffering && <Line label="+" text={starter} isInFile={false} />}
        {move !== "change" && changed && (
          // On a phone, the two replies need the room.
          <div className={move === "done" ? "@md:contents hidden" : "contents"}>
            <Line label={t.line(changed.number)} text={changed.text} isInFile />
          </div>
        )}
        <div className="flex gap-1">
          {isOffering && (
            <Button small look="quiet" onClick={enterEditor}>
              {t.open(name)}
            </Button>
          )}
          {move !== "change" && changed?.isStarter && (
            <Button small look="quiet" onClick={takeOut}>
              {t.takeOut}
            </Button>
          )}
          {/* One button for all the moves, so that it keeps the keyboard's focus. */}
          <Button ref={mainButton} small look="primary" disabled={move === "compare" && busy} onClick={run}>
            {label}
          </Button>
        </div>
      </div>
    </div>
  );
}
