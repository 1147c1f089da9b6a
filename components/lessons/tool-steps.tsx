import { Ban, Cog, PenLine } from "lucide-react";
import type { ReactNode } from "react";
import type { CallRecord } from "@/lib/chat/steps";
import type { Column } from "@/lib/classroom/lesson-format";
import { useText } from "@/lib/client/locale";
import { lessonText } from "@/lib/client/translations/lessons";
import type { Cell } from "./experiments";
import { callText } from "./seen-notes";

const HEAD = "flex items-center gap-[0.4em] font-semibold text-[0.8em]";
const ICON = "size-[1.1em] shrink-0";
const CODE = "wrap-anywhere whitespace-pre-wrap font-mono text-[0.9em]";

export function OfferedTools({ column: { tools, force, needs_approval } }: { column: Column }): ReactNode {
  const t = useText(lessonText);
  if (!tools) return <p className="text-muted">{t.noTools}</p>;
  return (
    <p className="border-tool border-l-2 pl-2.5">
      <b className="font-semibold text-tool">{t.offered}</b> <span className="font-mono">{tools.join(", ")}</span>
      {[force && t.forced, needs_approval && t.needsApproval].map((note) => note && ` · ${note}`)}
    </p>
  );
}

/** A small model may ask for a refused tool again and again. */
function withoutRepeats(records: readonly CallRecord[]): { record: CallRecord; times: number }[] {
  const rows: { record: CallRecord; times: number }[] = [];
  for (const record of records) {
    const last = rows.at(-1);
    const isSame = last && callText(last.record) === callText(record);
    if (isSame && (!record.result || record.result.content === last.record.result?.content)) last.times++;
    else rows.push({ record, times: 1 });
  }
  return rows;
}

function Result({ result, isLive }: { result: CallRecord["result"]; isLive: boolean }): ReactNode {
  const t = useText(lessonText);
  if (!result) return !isLive && <p className="text-muted">{t.noResult}</p>;
  const title = { ok: t.ran, error: t.failed, denied: t.refused, refused: t.refused }[result.status];
  const [Icon, colour] = result.status === "ok" ? [Cog, "text-tool"] : [Ban, "text-danger"];
  return (
    <div data-testid="tool-result" className="border-tool border-l-2 pl-2.5">
      <p className={`${HEAD} ${colour}`}>
        <Icon aria-hidden className={ICON} />
        {title}
      </p>
      <p className={CODE}>{result.content}</p>
    </div>
  );
}

/** Who did what, in order and unfolded, since nobody clicks on a projector. */
export function ToolSteps({ cell: { steps = [], outcome } }: { cell: Cell }): ReactNode {
  const t = useText(lessonText);
  const rows = withoutRepeats(steps.flatMap(({ calls }) => calls));
  if (rows.length === 0)
    return (outcome === "done" || outcome === "length") && <p className="text-[0.85em] text-muted">{t.noCall}</p>;
  const said = steps.map(({ content }) => content.trim()).find(Boolean);
  return rows.map(({ record, times }, at) => (
    <div key={at} className="flex flex-col gap-[0.4em]">
      <div data-testid="tool-request" className="border-assistant border-l-2 pl-2.5">
        {at === 0 && said && <p className="wrap-anywhere">{said}</p>}
        <p className={`${HEAD} text-assistant`}>
          <PenLine aria-hidden className={ICON} />
          {t.wrote}
          {times > 1 && ` × ${times}`}
        </p>
        <p className={CODE}>{callText(record)}</p>
      </div>
      <Result result={record.result} isLive={outcome === "streaming"} />
    </div>
  ));
}
