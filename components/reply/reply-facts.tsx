import type { ReactNode } from "react";
import type { TurnUsage } from "@/lib/agent/events";
import type { Reply } from "@/lib/chat/reply";
import { formatCount } from "@/lib/client/format";
import { type Text, useText } from "@/lib/client/locale";
import { replyText } from "@/lib/client/translations/reply";

export function describeUsage({ prompt, completion, estimated }: TurnUsage, t: Text<typeof replyText>): string {
  const figures = t.usage(formatCount(prompt, estimated), formatCount(completion, estimated));
  return estimated ? `${figures} (${t.estimated})` : figures;
}

function Length({ usage: { prompt, completion, estimated } }: { usage: TurnUsage }): ReactNode {
  const t = useText(replyText);
  const written = formatCount(completion, estimated);
  return (
    <span
      data-tip={t.readAndWrote(formatCount(prompt, estimated), written)}
      className="text-muted text-xs tabular-nums"
    >
      {t.written(written)}
    </span>
  );
}

/** The persona that wrote it, and how much. The inspector has the other figures. */
export function Byline({ reply, fallback }: { reply: Reply; fallback?: string }): ReactNode {
  const t = useText(replyText);
  const { sent, usage, origin } = reply;
  return (
    <p className="flex min-h-5 flex-wrap items-baseline gap-x-2">
      <span className="font-semibold text-[0.93em] text-assistant">
        {sent ? (sent.persona?.name ?? t.noPersona) : (origin?.speaker ?? fallback)}
      </span>
      {origin?.model && <span className="text-muted text-xs">{origin.model}</span>}
      {sent?.persona?.draft && <span className="rounded bg-warning/10 px-1.5 text-warning text-xs">{t.draft}</span>}
      {usage && !reply.guard?.replaced && <Length usage={usage} />}
    </p>
  );
}
