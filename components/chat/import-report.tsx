import { TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { LEFT_OUT_KINDS } from "@/lib/chat/import/types";
import type { Report } from "@/lib/client/chat/import/state";
import { formatCount } from "@/lib/client/format";
import { type Text, useLocale, useText } from "@/lib/client/locale";
import { importFaultText, importText, leftOutText } from "@/lib/client/translations/chat-import";

/** Empty where a problem already says that nothing came in. */
function headline({ added, extended, unchanged, problems }: Report, t: Text<typeof importText>): string[] {
  if (added + extended + unchanged === 0) return problems.length > 0 ? [] : [t.nothing];
  return [
    added > 0 && t.added(added),
    extended > 0 && t.extended(extended),
    added + extended === 0 && t.nothingNew,
    unchanged > 0 && t.unchanged(unchanged),
  ].filter((sentence) => sentence !== false);
}

function Warning({ lead, children }: { lead?: string; children: ReactNode }): ReactNode {
  return (
    <div>
      <TriangleAlert aria-hidden size={14} className="float-left mt-[3px] mr-1.5 text-warning" />
      {lead && <p className="font-medium">{lead}</p>}
      <p>{children}</p>
    </div>
  );
}

/** What an import added, what went wrong, and what it left out. */
export function ImportReport({ report }: { report: Report }): ReactNode {
  const [t, faults, kinds] = [useText(importText), useText(importFaultText), useText(leftOutText)];
  const sentences = headline(report, t).join(useLocale() === "zh" ? "" : " ");
  const leftOut = LEFT_OUT_KINDS.filter((kind) => report.leftOut[kind]);
  return (
    <div className="space-y-2">
      {sentences && <p className="font-medium">{sentences}</p>}
      {report.halted && <Warning>{t[report.halted]}</Warning>}
      {report.problems.map(({ file, isPartial, cause }, at) => (
        <Warning key={at} lead={isPartial ? t.partOf(file) : typeof cause === "string" ? t.noneOf(file) : file}>
          {typeof cause === "string" ? faults[cause] : cause.message}
        </Warning>
      ))}
      {leftOut.length > 0 && (
        <div className="text-xs leading-5">
          <p className="text-muted">{t.leftOut}</p>
          <ul aria-label={t.leftOut}>
            {leftOut.map((kind) => (
              <li key={kind} className="flex justify-between gap-2">
                {kinds[kind]}
                {kind !== "settings" && (
                  <span className="shrink-0 tabular-nums"> {formatCount(report.leftOut[kind] ?? 0)}</span>
                )}
              </li>
            ))}
          </ul>
        </div>
      )}
    </div>
  );
}
