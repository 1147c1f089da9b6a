import type { ReactNode } from "react";
import { Working } from "@/components/influence/card";
import { describeWait } from "@/components/reply/reply-body";
import { useText } from "@/lib/client/locale";
import { influenceText } from "@/lib/client/translations/influence";
import { lessonText } from "@/lib/client/translations/lessons";
import { replyText } from "@/lib/client/translations/reply";
import { isRaised } from "@/lib/lab/influence-lines";
import { CellReply } from "./cell-reply";
import type { Cell } from "./experiments";
import { isStrong, raisedByLine, type Tracing } from "./tracing";

const NUMBER = "font-semibold text-system tabular-nums";

/** The reply as it was scored, so not formatted. A number, and not a colour, ties a word to its line. */
function ShadedReply({ tracing: { scored, traces } }: { tracing: Tracing }): ReactNode {
  const t = useText(lessonText);
  const lineOf = (at: number): number | null => traces.find(({ word }) => word === at)?.line ?? null;
  return scored?.words.map((word, at) => {
    if (!isRaised(word)) return word.text;
    const [line, text] = [lineOf(at), word.text.trimStart()];
    return (
      <span key={at}>
        {word.text.slice(0, -text.length)}
        <mark
          className={`rounded-[0.15em] border-system text-inherit ${isStrong(word) ? "border-b-2 bg-system/25" : "border-b border-dotted bg-system/10"}`}
        >
          {text}
        </mark>
        {line !== null && (
          <sup className={NUMBER}>
            <span aria-hidden>{line + 1}</span>
            <span className="sr-only">({t.lineNumber(line + 1)})</span>
          </sup>
        )}
      </span>
    );
  });
}

/** "Why this?" with every line's words in view at once, since nobody points on a projector. */
export function TracedReply({ cell, isRunning }: { cell: Cell; isRunning: boolean }): ReactNode {
  const [t, why, words] = [useText(lessonText), useText(influenceText), useText(replyText)];
  const { tracing } = cell;
  const { scored, waiting, isDone } = tracing ?? {};
  const writer = cell.requests?.[0]?.model;
  if (!tracing || !scored) {
    const isLoading = waiting && waiting.phase !== "reading";
    return (
      <>
        <CellReply cell={cell} hidden={false} />
        {tracing && !isDone && isRunning && <Working>{isLoading ? describeWait(waiting, words) : why.tracing}</Working>}
      </>
    );
  }
  const isAuthor = writer?.provider === "embedded" && writer.model === scored.model;
  return (
    <>
      <div className="border-assistant border-l-2 pl-2.5">
        <p className="font-semibold text-[0.8em] text-assistant">{words.assistant}</p>
        <p data-testid="reply-text" className="wrap-anywhere whitespace-pre-wrap text-[1.1em] leading-relaxed">
          <ShadedReply tracing={tracing} />
          {(scored.isPartial || cell.outcome === "length") && " …"}
        </p>
      </div>
      <ol aria-label={why.lines} className="grid grid-cols-[auto_auto_1fr] gap-x-[0.7em] gap-y-[0.2em] text-[0.9em]">
        {raisedByLine(tracing).map(({ line, strong, faint }, at) => (
          <li key={at} className="col-span-3 grid grid-cols-subgrid items-baseline">
            <span className={NUMBER}>{at + 1}</span>
            <span className="wrap-anywhere font-mono text-[0.9em] max-md:col-span-2">{line}</span>
            <span className="wrap-anywhere min-w-[7em] text-muted max-md:col-span-2 max-md:col-start-2">
              {strong.length > 0 && <b className="mr-[0.6em] font-semibold text-ink">→ {strong.join(", ")}</b>}
              {faint.length > 0 ? t.faintly(faint) : strong.length === 0 && isDone && t.noWord}
            </span>
          </li>
        ))}
      </ol>
      {!isDone && (isRunning ? <Working>{why.tracing}</Working> : <p className="text-muted">{t.notTraced}</p>)}
      <p className="wrap-anywhere text-[0.8em] text-muted">
        {isAuthor ? why.scoredByAuthor(scored.model) : why.scoredByOther(scored.model, writer?.model ?? "")}
      </p>
    </>
  );
}
