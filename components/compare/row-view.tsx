import { CornerDownRight, Eye } from "lucide-react";
import { memo, type ReactNode } from "react";
import { Why, WhyButton } from "@/components/influence/why";
import { ReplyBody } from "@/components/reply/reply-body";
import { Byline, ReplyFacts } from "@/components/reply/reply-facts";
import { SentMessages, TemplateDefault } from "@/components/reply/sent-messages";
import { Notice } from "@/components/ui/notice";
import { type Cell, gapsIn, type Row } from "@/lib/chat/comparison";
import { retryCell } from "@/lib/client/compare/ask";
import { formatMoment } from "@/lib/client/compare/moment";
import { formatCount } from "@/lib/client/format";
import { useLocale, useText } from "@/lib/client/locale";
import { compareText } from "@/lib/client/translations/compare";
import { replyText } from "@/lib/client/translations/reply";

const QUOTED_LENGTH = 40;

function quoted(question: string): string {
  return question.length > QUOTED_LENGTH ? `${question.slice(0, QUOTED_LENGTH).toWellFormed()}…` : question;
}

function CellByline({ cell }: { cell: Cell }): ReactNode {
  const t = useText(compareText);
  const { noPersona } = useText(replyText);
  const locale = useLocale();
  const { column, sent } = cell;
  const fallback = column.personaId ?? noPersona;
  if (!column.past) return <Byline reply={cell} fallback={fallback} />;
  // The server calls any text that comes with a request a draft.
  const stamped = sent?.persona ? { ...cell, sent: { ...sent, persona: { ...sent.persona, draft: false } } } : cell;
  return (
    <div className="flex flex-wrap items-baseline gap-x-2">
      <Byline reply={stamped} fallback={fallback} />
      <span className="rounded bg-hover px-1.5 text-xs">{t.pastVersion(formatMoment(column.past.seenAt, locale))}</span>
    </div>
  );
}

function CellView({ cell, carried, onRetry }: { cell: Cell; carried: number; onRetry?(): void }): ReactNode {
  const t = useText(compareText);
  const request = cell.requests?.[0];
  const { unanswered, trimmed } = gapsIn(cell, carried);
  return (
    <div data-testid="cell" className="flex min-w-0 flex-col gap-2 rounded-xl border bg-raised p-[0.9em]">
      <CellByline cell={cell} />
      {unanswered > 0 && <Notice tone="warning">{t.unanswered(unanswered, carried)}</Notice>}
      {trimmed > 0 && <Notice>{t.trimmed(trimmed)}</Notice>}
      <Why reply={cell} loadRequests={async () => cell.requests ?? []} className="flex-1">
        <ReplyBody reply={cell} onRetry={onRetry} />
        {request && (
          <div className="mt-auto flex flex-col gap-1.5 border-t pt-2">
            <div className="flex items-center justify-between gap-2">
              <ReplyFacts reply={cell} timed />
              <WhyButton />
            </div>
            <div className="flex flex-col gap-1.5 text-[0.8em]">
              <TemplateDefault request={request} />
              <details>
                <summary className="w-fit rounded text-muted">{t.messagesSent}</summary>
                <div className="pt-2">
                  <SentMessages request={request} />
                </div>
              </details>
            </div>
          </div>
        )}
      </Why>
    </div>
  );
}

interface RowProps {
  row: Row;
  busy: boolean;
  /** How many rows before it are sent with it, and the question of the first of them. */
  carried: number;
  since?: string;
}

export const RowView = memo(function RowView({ row, busy, carried, since = "" }: RowProps): ReactNode {
  const t = useText(compareText);
  // Counted from the persona's own text: a template may pad the bare column, so subtracting would mislead.
  const costs = row.cells.flatMap(({ requests }) => {
    const { persona, tokens } = requests?.[0] ?? {};
    return persona && tokens ? t.cost(persona.name, formatCount(tokens.system, !tokens.exact)) : [];
  });
  return (
    <article className="flex flex-col gap-[0.6em]">
      <h2
        dir="auto"
        className="wrap-anywhere whitespace-pre-wrap border-user border-s-3 ps-3 font-semibold text-[1.1em]"
      >
        {row.question}
      </h2>
      {row.focus && (
        <p className="flex items-start gap-2 text-[0.9em] text-muted">
          <Eye aria-hidden className="mt-[0.2em] size-[1.1em] shrink-0" />
          {t.lookAt + t[row.focus]}
        </p>
      )}
      {carried > 0 && (
        <p className="wrap-anywhere flex items-start gap-2 text-[0.9em] text-muted">
          <CornerDownRight aria-hidden className="mt-[0.2em] size-[1.1em] shrink-0" />
          {t.carries(carried, quoted(since))}
        </p>
      )}
      <div className="grid gap-3 md:auto-cols-fr md:grid-flow-col">
        {row.cells.map((cell) => (
          <CellView
            key={cell.column.id}
            cell={cell}
            carried={carried}
            onRetry={busy ? undefined : () => retryCell(row, cell)}
          />
        ))}
      </div>
      {costs.length > 0 && <p className="text-[0.9em] text-system">{[...new Set(costs)].join(" ")}</p>}
    </article>
  );
});
