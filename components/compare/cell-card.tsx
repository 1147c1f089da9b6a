import { type ReactNode, useState } from "react";
import { Why, WhyButton } from "@/components/influence/why";
import { ReplyBody } from "@/components/reply/reply-body";
import { SentMessages, TemplateDefault } from "@/components/reply/sent-messages";
import { Wrong } from "@/components/rules/wrong";
import { Button } from "@/components/ui/button";
import { CopyButton } from "@/components/ui/copy-button";
import { Notice } from "@/components/ui/notice";
import type { RequestEvent } from "@/lib/agent/events";
import { type Cell, gapsIn } from "@/lib/chat/comparison";
import { formatMoment } from "@/lib/client/compare/moment";
import { formatCount, formatDuration } from "@/lib/client/format";
import { useLocale, useText } from "@/lib/client/locale";
import { useReference } from "@/lib/client/queries/reference";
import { commonText } from "@/lib/client/translations/common";
import { compareText } from "@/lib/client/translations/compare";
import { pinnedText } from "@/lib/client/translations/pinned";
import { replyText } from "@/lib/client/translations/reply";
import { ColumnFace } from "./column-face";

export const CARD = "flex min-w-0 flex-col rounded-2xl border bg-raised";

function CellHeader({ cell: { column, sent } }: { cell: Cell }): ReactNode {
  const t = useText(compareText);
  const { noPersona, draft } = useText(replyText);
  const locale = useLocale();
  const name = sent?.persona?.name ?? column.personaId ?? noPersona;
  const { badge } = useText(pinnedText);
  const isPublished = useReference(sent?.persona?.id)?.isPublished;
  // The server calls any text that comes with a request a draft.
  const text = column.past
    ? t.pastVersion(formatMoment(column.past.seenAt, locale))
    : isPublished
      ? badge
      : sent?.persona?.draft && draft;
  return (
    <header className="flex flex-wrap items-center gap-x-[0.6em] border-b px-[1.1em] py-[0.7em]">
      <ColumnFace personaId={column.personaId} name={name} />
      <strong className="wrap-anywhere min-w-0 font-semibold">{name}</strong>
      {text && <span className="rounded-md bg-hover px-1.5 text-[0.8em]">{text}</span>}
      <span className="wrap-anywhere ms-auto min-w-0 text-[0.8em] text-muted">{sent?.model}</span>
    </header>
  );
}

function Details({ cell: { usage, firstTokenMs }, request }: { cell: Cell; request: RequestEvent }): ReactNode {
  const t = useText(compareText);
  const facts = [
    usage && t.usage(formatCount(usage.prompt, usage.estimated), formatCount(usage.completion, usage.estimated)),
    firstTokenMs !== undefined && t.firstToken(formatDuration(firstTokenMs)),
  ];
  return (
    <div data-not-pictured className="flex flex-col gap-3 rounded-xl bg-panel p-3 text-[0.8em]">
      <p className="text-muted">{facts.filter(Boolean).join(" ")}</p>
      <TemplateDefault request={request} />
      <SentMessages request={request} />
    </div>
  );
}

interface CellProps {
  cell: Cell;
  question: string;
  carried: number;
  onRetry?(): void;
}

export function CellCard({ cell, question, carried, onRetry }: CellProps): ReactNode {
  const t = useText(compareText);
  const { tokens } = useText(commonText);
  const [detailed, setDetailed] = useState(false);
  const { usage, requests = [] } = cell;
  const [request] = requests;
  const { unanswered, trimmed } = gapsIn(cell, carried);
  return (
    <div data-testid="cell" className={CARD}>
      <CellHeader cell={cell} />
      <Why reply={cell} loadRequests={async () => requests} className="flex-1 px-[1.1em] pt-[0.9em] pb-[0.6em]">
        {unanswered > 0 && <Notice tone="warning">{t.unanswered(unanswered, carried)}</Notice>}
        {trimmed > 0 && <Notice>{t.trimmed(trimmed)}</Notice>}
        <ReplyBody reply={cell} onRetry={onRetry} />
        {request && cell.outcome !== "streaming" && (
          <div className="mt-auto flex min-h-7 flex-wrap items-center pt-1.5">
            <span data-not-pictured className="-ms-1.5 flex flex-wrap items-center">
              {cell.content && <CopyButton text={cell.content} />}
              <Button small look="quiet" aria-expanded={detailed} onClick={() => setDetailed(!detailed)}>
                {t.messagesSent}
              </Button>
              <WhyButton />
              <Wrong reply={cell} question={question} model={cell.column.model} loadRequests={async () => requests} />
            </span>
            <span className="ms-auto text-[0.8em] text-muted tabular-nums">
              {usage && tokens(formatCount(usage.completion, usage.estimated))}
            </span>
          </div>
        )}
        {request && detailed && <Details cell={cell} request={request} />}
      </Why>
    </div>
  );
}
