import type { ReactNode } from "react";
import { preloadable } from "@/components/shell/lazy-part";
import { openStep } from "@/lib/chat/steps";
import { formatCount, formatMegabytes } from "@/lib/client/format";
import { type Text, useText } from "@/lib/client/locale";
import { replyText } from "@/lib/client/translations/reply";
import type { StatusEvent } from "@/lib/model/status";
import { Reasoning } from "./reasoning";
import { type OutcomeProps, ReplyOutcome } from "./reply-outcome";
import { RichText } from "./rich-text";
import { StepsView } from "./steps-view";

const GuardNotes = preloadable(async () => (await import("./guard-notes")).GuardNotes);

export function describeWait(status: StatusEvent | undefined, t: Text<typeof replyText>): string {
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
      return status.total ? t.readSoFar(formatCount(status.read ?? 0), formatCount(status.total)) : t.reading;
    case "summary":
      return t.summary;
    case "retry":
      return t.retrying(Math.ceil(status.seconds));
    default:
      return t.waiting;
  }
}

interface ReplyBodyProps extends OutcomeProps {
  onDecide?(approval: string, approve: boolean): void;
}

export function ReplyBody({ onDecide, ...props }: ReplyBodyProps): ReactNode {
  const { reply } = props;
  const t = useText(replyText);
  const streaming = reply.outcome === "streaming";
  const usingTools = openStep(reply.steps);
  return (
    <div className="flex min-w-0 flex-col gap-2" aria-busy={streaming}>
      {reply.steps && <StepsView steps={reply.steps} live={streaming} onDecide={onDecide} />}
      {reply.guard && (streaming || reply.guard.held[0]) && <GuardNotes reply={reply} />}
      <Reasoning text={reply.reasoning} streaming={streaming && !reply.content} />
      {/* Mounted before the first token, so that the renderer loads during the wait. */}
      <div hidden={!reply.content} data-reply data-testid={reply.content ? "reply-text" : undefined}>
        <RichText text={reply.content} streaming={streaming} />
      </div>
      {streaming && !reply.content && !reply.reasoning && !usingTools && (!reply.guard || reply.waiting) && (
        <p role="status" className="flex items-center gap-2 text-[0.9em] text-muted">
          <span aria-hidden className="size-2 shrink-0 rounded-full bg-assistant motion-safe:animate-pulse" />
          {describeWait(reply.waiting, t)}
        </p>
      )}
      <ReplyOutcome {...props} />
    </div>
  );
}
