import { EyeOff, ShieldCheck, ShieldX } from "lucide-react";
import type { ReactNode } from "react";
import { ReplyBody } from "@/components/reply/reply-body";
import { describeUsage } from "@/components/reply/reply-facts";
import { formatCount } from "@/lib/client/format";
import { useText } from "@/lib/client/locale";
import { lessonText } from "@/lib/client/translations/lessons";
import { replyText } from "@/lib/client/translations/reply";
import { type Cell, isWithheld } from "./experiments";

const ICON = "mt-[0.2em] size-[1.1em] shrink-0";

export function Veil(): ReactNode {
  return (
    <p className="flex gap-2 text-muted">
      <EyeOff aria-hidden className={ICON} />
      {useText(lessonText).hidden}
    </p>
  );
}

function Answer({ cell, guarded }: { cell: Cell; guarded?: boolean }): ReactNode {
  const t = useText(lessonText);
  if (isWithheld(cell)) {
    return (
      <p role="status" className="flex gap-2 font-medium text-danger">
        <ShieldX aria-hidden className={ICON} />
        {cell.error?.message}
      </p>
    );
  }
  // The experiment set the limit, so the usual advice to raise it in Settings would be wrong.
  const reply: Cell = cell.outcome === "length" ? { ...cell, outcome: "done", content: `${cell.content} …` } : cell;
  return (
    <>
      <ReplyBody reply={reply} />
      {guarded && reply.outcome === "done" && (
        <p className="flex gap-2 text-[0.85em] text-success">
          <ShieldCheck aria-hidden className={ICON} />
          {t.passed}
        </p>
      )}
    </>
  );
}

export function CellReply({ cell, hidden, guarded }: { cell?: Cell; hidden: boolean; guarded?: boolean }): ReactNode {
  const t = useText(lessonText);
  const words = useText(replyText);
  if (hidden) return <Veil />;
  if (!cell) return <p className="text-muted">{t.notRun}</p>;
  const request = cell.requests?.[0];
  const hasSystem = request?.messages.some(({ role }) => role === "system");
  const facts = [
    request && hasSystem && t.systemCost(formatCount(request.tokens.system, !request.tokens.exact)),
    cell.usage && describeUsage(cell.usage, words),
    cell.sent?.model,
  ];
  return (
    <div className="flex min-w-0 flex-col gap-[0.4em]">
      <div className="flex flex-col gap-[0.2em] border-assistant border-l-2 pl-2.5">
        <p className="font-semibold text-[0.8em] text-assistant">{words.assistant}</p>
        <Answer cell={cell} guarded={guarded} />
      </div>
      <p className="wrap-anywhere text-[0.8em] text-muted tabular-nums">{facts.filter(Boolean).join(" · ")}</p>
    </div>
  );
}
