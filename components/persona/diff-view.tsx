import { type ReactNode, useMemo } from "react";
import { useText } from "@/lib/client/locale";
import { editorText } from "@/lib/client/translations/editor";
import { diffLines } from "@/lib/text/merge";

const CONTEXT_LINES = 2;

function Lines({ lines, mark, className = "" }: { lines: string[]; mark?: string; className?: string }): ReactNode {
  return lines.map((line, index) => (
    <span key={index} className={`flex gap-2 px-2 ${className}`}>
      <span className="w-2 shrink-0 select-none">{mark}</span>
      <span className="wrap-anywhere min-h-[1lh] min-w-0 whitespace-pre-wrap">{line}</span>
    </span>
  ));
}

export function DiffView({ before, after }: { before: string; after: string }): ReactNode {
  const t = useText(editorText);
  const changes = useMemo(() => diffLines(before, after), [before, after]);
  if (before === after) return <p className="text-muted">{t.same}</p>;
  return (
    <div className="overflow-hidden rounded-lg border bg-raised py-1 font-mono text-xs leading-relaxed">
      {changes.map(({ added, removed, value }, index) => {
        const key = `${index}`;
        if (added || removed) {
          const Tag = added ? "ins" : "del";
          return (
            <Tag key={key} title={added ? t.added : t.removed} className="block no-underline">
              <Lines lines={value} mark={added ? "+" : "−"} className={added ? "bg-success/12" : "bg-danger/12"} />
            </Tag>
          );
        }
        const hidden = value.length - 2 * CONTEXT_LINES;
        if (hidden < 2) return <Lines key={key} lines={value} className="text-muted" />;
        return (
          <div key={key} className="text-muted">
            <Lines lines={value.slice(0, CONTEXT_LINES)} />
            <p className="bg-panel text-center font-sans">{t.unchangedLines(hidden)}</p>
            <Lines lines={value.slice(-CONTEXT_LINES)} />
          </div>
        );
      })}
    </div>
  );
}
