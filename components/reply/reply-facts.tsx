import type { ReactNode } from "react";
import type { TurnUsage } from "@/lib/agent/events";
import type { Reply } from "@/lib/chat/reply";
import { formatCount, formatDuration } from "@/lib/client/format";
import { type Text, useText } from "@/lib/client/locale";
import { replyText } from "@/lib/client/translations/reply";

export function describeUsage({ prompt, completion, estimated }: TurnUsage, t: Text<typeof replyText>): string {
  const figures = t.usage(formatCount(prompt, estimated), formatCount(completion, estimated));
  return estimated ? `${figures} (${t.estimated})` : figures;
}

/** The persona that wrote it. The inspector has its model and its text. */
export function Byline({ reply, fallback }: { reply: Reply; fallback?: string }): ReactNode {
  const t = useText(replyText);
  const { sent } = reply;
  return (
    <p className="flex min-h-5 flex-wrap items-baseline gap-x-2">
      <span className="font-semibold text-[0.93em] text-assistant">
        {sent ? (sent.persona?.name ?? t.noPersona) : fallback}
      </span>
      {sent?.persona?.draft && <span className="rounded bg-warning/10 px-1.5 text-warning text-xs">{t.draft}</span>}
    </p>
  );
}

export function ReplyFacts({ reply, timed }: { reply: Reply; timed?: boolean }): ReactNode {
  const t = useText(replyText);
  const { usage } = reply;
  if (!timed) {
    if (!usage) return null;
    const [read, written] = [
      formatCount(usage.prompt, usage.estimated),
      formatCount(usage.completion, usage.estimated),
    ];
    return (
      <span data-tip={t.readAndWrote(read, written)} className="text-muted text-xs tabular-nums">
        {t.written(written)}
      </span>
    );
  }
  const facts = [
    reply.usage && describeUsage(reply.usage, t),
    reply.firstTokenMs !== undefined && t.firstToken(formatDuration(reply.firstTokenMs)),
    reply.sent && t.sent(reply.sent.messages, reply.sent.kept),
  ];
  return <span className="text-[0.8em] text-muted tabular-nums">{facts.filter(Boolean).join(" · ")}</span>;
}
