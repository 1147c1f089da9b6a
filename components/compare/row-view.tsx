import { Eye } from "lucide-react";
import { memo, type ReactNode } from "react";
import { InfluenceButton } from "@/components/influence/influence-button";
import { ReplyBody } from "@/components/reply/reply-body";
import { Byline, ReplyFacts } from "@/components/reply/reply-facts";
import { SentMessages, TemplateDefault } from "@/components/reply/sent-messages";
import { formatMoment } from "@/lib/client/compare/moment";
import { type Cell, type Row, retryCell } from "@/lib/client/compare/store";
import { formatCount } from "@/lib/client/format";
import { useLocale, useText } from "@/lib/client/locale";
import { compareText } from "@/lib/client/translations/compare";
import { replyText } from "@/lib/client/translations/reply";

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

function CellView({ cell, onRetry }: { cell: Cell; onRetry?(): void }): ReactNode {
  const t = useText(compareText);
  const request = cell.requests?.[0];
  return (
    <div data-testid="cell" className="flex min-w-0 flex-col gap-2 rounded-xl border bg-raised p-[0.9em]">
      <CellByline cell={cell} />
      <ReplyBody reply={cell} onRetry={onRetry} />
      {request && (
        <div className="mt-auto flex flex-col gap-1.5 border-t pt-2">
          <div className="flex items-center justify-between gap-2">
            <ReplyFacts reply={cell} timed />
            <InfluenceButton reply={cell} loadRequests={async () => cell.requests ?? []} />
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
    </div>
  );
}

export const RowView = memo(function RowView({ row, busy }: { row: Row; busy: boolean }): ReactNode {
  const t = useText(compareText);
  // Counted from the persona's own text: a template may pad the bare column, so subtracting would mislead.
  const costs = row.cells.flatMap(({ requests }) => {
    const { persona, tokens } = requests?.[0] ?? {};
    return persona && tokens ? t.cost(persona.name, formatCount(tokens.system, !tokens.exact)) : [];
  });
  return (
    <article className="flex flex-col gap-[0.6em]">
      <h2 className="wrap-anywhere whitespace-pre-wrap border-user border-l-3 pl-3 font-semibold text-[1.1em]">
        {row.question}
      </h2>
      {row.focus && (
        <p className="flex items-start gap-2 text-[0.9em] text-muted">
          <Eye aria-hidden className="mt-[0.2em] size-[1.1em] shrink-0" />
          {t.lookAt + t[row.focus]}
        </p>
      )}
      <div className="grid gap-3 md:auto-cols-fr md:grid-flow-col">
        {row.cells.map((cell) => (
          <CellView key={cell.column.id} cell={cell} onRetry={busy ? undefined : () => retryCell(row, cell)} />
        ))}
      </div>
      {costs.length > 0 && <p className="text-[0.9em] text-system">{[...new Set(costs)].join(" ")}</p>}
    </article>
  );
});
