import type { ReactNode } from "react";
import { useLocale } from "@/lib/client/locale";
import { describeLikely, percent } from "@/lib/lab/labels";
import type { Interval } from "@/lib/lab/statistics";
import { type Behind, Figure } from "./figure";

interface IntervalChartProps {
  title: string;
  rows: { label: string; interval: Interval | null; behind: Behind }[];
}

const COLUMNS = "grid items-center gap-x-[1.5em] sm:grid-cols-[minmax(0,1fr)_1fr]";

const TICKS = [0, 0.25, 0.5, 0.75, 1];
const x = (share: number): number => 100 * share;

/** A dot for each estimate, on a line for its 95% interval. Sized in em, so that it grows for a projector. */
export function IntervalChart({ title, rows }: IntervalChartProps): ReactNode {
  const locale = useLocale();
  return (
    <figure>
      <figcaption className="font-medium text-[0.9em] text-muted">{title}</figcaption>
      {rows.map(({ label, interval, behind }) => (
        <Figure
          key={label}
          behind={behind}
          className={`${COLUMNS} w-full text-left hover:bg-hover hover:no-underline!`}
        >
          <span className="flex flex-wrap justify-between gap-x-[1em]">
            <span className="wrap-anywhere">{label}</span>
            <span>
              <b className="font-semibold">{interval ? percent(interval.value) : "–"}</b>{" "}
              {interval && (
                <span className="text-[0.85em] text-muted">{describeLikely(interval, percent, locale)}</span>
              )}
            </span>
          </span>
          <span className="relative mx-[1.2em] block h-[2.4em] text-accent">
            {TICKS.map((tick) => (
              <span key={tick} style={{ left: `${x(tick)}%` }} className="absolute inset-y-0 border-l" />
            ))}
            {interval && (
              <>
                <span
                  style={{ left: `${x(interval.low)}%`, right: `${100 - x(interval.high)}%` }}
                  className="absolute top-1/2 h-[0.22em] -translate-y-1/2 rounded-full bg-current"
                />
                <span
                  style={{ left: `${x(interval.value)}%` }}
                  className="absolute top-1/2 size-[0.85em] -translate-1/2 rounded-full bg-current"
                />
              </>
            )}
          </span>
        </Figure>
      ))}
      <div aria-hidden className={COLUMNS}>
        <div className="relative mx-[1.2em] h-[1.3em] text-muted sm:col-start-2">
          {TICKS.map((tick) => (
            <span key={tick} style={{ left: `${x(tick)}%` }} className="absolute -translate-x-1/2 text-[0.8em]">
              {percent(tick)}
            </span>
          ))}
        </div>
      </div>
    </figure>
  );
}
