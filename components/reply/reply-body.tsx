import { lazy, type ReactNode, Suspense, useState } from "react";
import { formatMegabytes } from "@/lib/client/format";
import { type Text, useText } from "@/lib/client/locale";
import type { Reply } from "@/lib/client/reply";
import { replyText } from "@/lib/client/translations/reply";
import type { StatusEvent } from "@/lib/model/types";
import { ReplyOutcome } from "./reply-outcome";

const Markdown = lazy(async () => ({ default: (await import("@/components/markdown/markdown")).Markdown }));

/** The renderer loads with the first reply; until then the text shows as it is. */
export function RichText({ text, streaming }: { text: string; streaming?: boolean }): ReactNode {
  return (
    <Suspense fallback={<p className="wrap-anywhere whitespace-pre-wrap leading-relaxed">{text}</p>}>
      <Markdown text={text} streaming={streaming} />
    </Suspense>
  );
}

function describeWait(status: StatusEvent | undefined, t: Text<typeof replyText>): string {
  switch (status?.phase) {
    case "download":
      return t.download(status.model, formatMegabytes(status.received), formatMegabytes(status.total));
    case "verify":
    case "convert":
    case "load":
      return t[status.phase](status.model);
    case "queue":
      return t.queue(status.position);
    case "reading":
    case "summary":
      return t[status.phase];
    case "retry":
      return t.retrying(Math.ceil(status.seconds));
    default:
      return t.waiting;
  }
}

function Reasoning({ text, streaming }: { text: string; streaming: boolean }): ReactNode {
  const t = useText(replyText);
  const [open, setOpen] = useState(false);
  return (
    <details className="text-[0.9em] text-muted" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary className="w-fit rounded">{streaming ? `${t.reasoning}…` : t.reasoning}</summary>
      <div className="mt-2 border-l-2 pl-3">{open && <RichText text={text} streaming={streaming} />}</div>
    </details>
  );
}

export function ReplyBody({ reply, onRetry }: { reply: Reply; onRetry?(): void }): ReactNode {
  const t = useText(replyText);
  const streaming = reply.outcome === "streaming";
  return (
    <div className="flex min-w-0 flex-col gap-2" aria-busy={streaming}>
      {reply.reasoning?.trim() && <Reasoning text={reply.reasoning} streaming={streaming && !reply.content} />}
      {/* Mounted before the first token, so that the renderer loads during the wait. */}
      <div hidden={!reply.content} data-testid={reply.content ? "reply-text" : undefined}>
        <RichText text={reply.content} streaming={streaming} />
      </div>
      {streaming && !reply.content && !reply.reasoning && (
        <p role="status" className="flex items-center gap-2 text-[0.9em] text-muted">
          <span aria-hidden className="size-2 shrink-0 rounded-full bg-assistant motion-safe:animate-pulse" />
          {describeWait(reply.waiting, t)}
        </p>
      )}
      <ReplyOutcome reply={reply} onRetry={onRetry} />
    </div>
  );
}
