import { type ReactNode, useState } from "react";
import { DataTable } from "@/components/ui/data-table";
import { useText } from "@/lib/client/locale";
import { influenceText } from "@/lib/client/translations/influence";
import { hasMeaning, isRaised } from "@/lib/lab/influence-lines";
import type { Trace } from "@/lib/lab/influence-search";
import { wordingOf } from "./line-views";
import type { Scored } from "./use-influence";

const brief = (value: number): string =>
  value.toLocaleString("en-US", { maximumSignificantDigits: 2, notation: "compact" });
const percent = (logProbability: number): string =>
  logProbability < Math.log(1e-6) ? "<0.0001%" : `${brief(100 * Math.exp(logProbability))}%`;
function times(gain: number): string {
  if (Math.abs(gain) > Math.log(1e6)) return gain > 0 ? `>${brief(1e6)}×` : "<0.000001×";
  return `${brief(Math.exp(gain))}×`;
}

interface FiguresProps {
  scored: Scored;
  traces: readonly Trace[];
  working: boolean;
}

function Table({ scored: { words, lines, templateSystem }, traces, working }: FiguresProps): ReactNode {
  const t = useText(influenceText);
  function source(at: number): ReactNode {
    const trace = traces.find(({ word }) => word === at);
    const line = lines?.[trace?.line ?? -1];
    if (!line) return trace ? t.noLine : working ? "…" : t.notTraced;
    return (
      <span dir="auto" title={line.text} className="ms-auto block max-w-48 truncate">
        {wordingOf(line)}
      </span>
    );
  }
  const rows = [...words.entries()]
    .filter(([, { text }]) => hasMeaning(text))
    .sort(([, a], [, b]) => b.with - b.without - (a.with - a.without))
    .map(([at, word]) => [
      word.text.trim(),
      percent(word.with),
      percent(word.without),
      times(word.with - word.without),
      isRaised(word) && source(at),
    ]);
  return (
    <div className="flex flex-col gap-2 text-xs">
      <p className="text-muted leading-relaxed">
        {t.method} {templateSystem && t.template(templateSystem)}
      </p>
      <div className="*:max-h-64 [&_th]:min-w-16">
        <DataTable label={t.table} head={[t.word, t.with, t.without, t.change, t.raisedBy]} rows={rows} />
      </div>
    </div>
  );
}

/** The card's last row: who scored, and the way to the percentages. */
export function Figures({ children, ...figures }: FiguresProps & { children: ReactNode }): ReactNode {
  const t = useText(influenceText);
  const [open, setOpen] = useState(false);
  return (
    <>
      <p className="wrap-anywhere border-t pt-2.5 text-muted text-xs leading-relaxed">
        {children}{" "}
        <button
          type="button"
          aria-expanded={open}
          onClick={() => setOpen(!open)}
          className="whitespace-nowrap rounded underline underline-offset-2 hover:text-ink"
        >
          {open ? t.hideFigures : t.showFigures}
        </button>
      </p>
      {open && <Table {...figures} />}
    </>
  );
}
