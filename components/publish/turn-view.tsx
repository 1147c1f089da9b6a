import { ThumbsUp } from "lucide-react";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { Fold } from "@/components/rules/fold";
import { Button } from "@/components/ui/button";
import { useLocale, useText } from "@/lib/client/locale";
import { publishText } from "@/lib/client/translations/publish";
import { visitsText } from "@/lib/client/translations/visits";
import { wrongText } from "@/lib/client/translations/wrong";
import type { VisitDetail } from "@/lib/publish/author-types";
import type { StoredTurn } from "@/lib/publish/types";
import { Flag } from "./flag";
import { MessageList } from "./message-list";
import { formatMinute } from "./wording";

export interface Objection {
  turn: StoredTurn;
  reply: string;
  /** The one that held the reply back. */
  rule?: string;
}

/** A stranger wrote or steered it, so it is never read as Markdown: no link, picture or preview. */
function Words({ text, testId }: { text: string; testId?: string }): ReactNode {
  const { blank } = useText(visitsText);
  return (
    <p dir="auto" data-testid={testId} className="wrap-anywhere overflow-hidden whitespace-pre-wrap leading-relaxed">
      {text.trim() || <span className="text-muted">{blank}</span>}
    </p>
  );
}

interface TurnProps {
  turn: VisitDetail["turns"][number];
  /** The persona's, in that release. */
  name?: string;
  /** The conversation opens here. */
  isFocus: boolean;
  onWrong?(objection: Objection): void;
}

export function TurnView({ turn, name, isFocus, onWrong }: TurnProps): ReactNode {
  const t = useText(visitsText);
  const { release } = useText(publishText);
  const { wrong } = useText(wrongText);
  const locale = useLocale();
  const { question, reply, held, before, outcome, thumb, isReplaced, isFlagged } = turn;
  const article = useRef<HTMLElement>(null);
  const [opensHere] = useState(isFocus);
  useEffect(() => {
    if (!opensHere) return;
    article.current?.scrollIntoView({ block: "start" });
    article.current?.focus({ preventScroll: true });
  }, [opensHere]);
  const wrongButton = (text: string, rule?: string): ReactNode =>
    onWrong &&
    text.trim() &&
    question.trim() && (
      <Button small className="ml-auto" aria-haspopup="dialog" onClick={() => onWrong({ turn, reply: text, rule })}>
        {wrong}
      </Button>
    );
  return (
    <article
      ref={article}
      tabIndex={-1}
      className={`flex scroll-mt-4 flex-col gap-3 rounded-xl border bg-raised p-3 outline-none ${isFlagged ? "border-danger/50" : ""}`}
    >
      {before && before.length > 0 && (
        <Fold title={t.context(before.length)}>
          <MessageList messages={before} />
        </Fold>
      )}
      <div>
        <p className="text-muted text-xs">
          <span className="font-medium text-user">{t.visitor}</span> · {formatMinute(turn.at, locale)}
        </p>
        <Words text={question} testId="question-text" />
      </div>
      {held.map(({ rule, text, fault }, index) => (
        <div key={index} className="flex flex-col gap-1.5 rounded-lg border border-dashed bg-panel p-2.5">
          <p className="wrap-anywhere text-muted text-xs">{t.heldBy(rule)}</p>
          {fault && (
            <p className="wrap-anywhere text-warning text-xs">
              {t.undecided} {fault}
            </p>
          )}
          <Words text={text} testId="held-text" />
          <div className="flex flex-wrap items-center gap-2">
            <Flag kind="held" count={1} isUnseen={isFlagged} />
            {wrongButton(text, rule)}
          </div>
        </div>
      ))}
      <div>
        <p className="wrap-anywhere text-muted text-xs">
          {name && <span className="font-medium text-assistant">{name} · </span>}
          {isReplaced ? t.replaced : [release(turn.release), turn.model].filter(Boolean).join(" · ")}
        </p>
        <Words text={reply} testId="reply-text" />
        <div className="mt-1.5 flex flex-wrap items-center gap-x-3 gap-y-1 text-muted text-xs">
          <Flag kind="thumbsDown" count={Number(thumb < 0)} isUnseen={isFlagged} />
          {thumb > 0 && (
            <span className="inline-flex items-center gap-1">
              <ThumbsUp aria-hidden size={13} /> {t.thumbsUp}
            </span>
          )}
          {outcome !== "stop" && <span>{t[outcome]}</span>}
          {!isReplaced && wrongButton(reply)}
        </div>
      </div>
    </article>
  );
}
