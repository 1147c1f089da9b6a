import type { ReactNode } from "react";
import { describeDifference, describeRate, percent, signed } from "@/lib/lab/labels";
import type { Interval } from "@/lib/lab/statistics";
import { type Behind, Figure } from "./figure";

interface IntervalChartProps {
  title: string;
  /** Differences run from −100 to +100, and rates from 0 to 100. */
  isDifference?: boolean;
  rows: { label: string; interval: Interval | null; behind: Behind; quiet?: boolean }[];
}

const COLUMNS = "grid items-center gap-x-[1.5em] sm:grid-cols-[minmax(0,2fr)_3fr]";

/** A dot for each estimate, on a line for its 95% interval. Sized in em, so that it grows for a projector. */
export function IntervalChart({ title, isDifference, rows }: IntervalChartProps): ReactNode {
  const min = isDifference ? -1 : 0;
  const x = (value: number): number => (100 * (value - min)) / (1 - min);
  const ticks = isDifference ? [-1, -0.5, 0, 0.5, 1] : [0, 0.25, 0.5, 0.75, 1];
  return (
    <figure>
      <figcaption className="font-medium text-[0.9em] text-muted">{title}</figcaption>
      {rows.map(({ label, interval, behind, quiet }) => (
        <Figure
          key={label}
          behind={behind}
          className={`${COLUMNS} w-full text-left hover:bg-hover hover:no-underline!`}
        >
          <span className="flex flex-wrap justify-between gap-x-[1em]">
            <span className="wrap-anywhere">{label}</span>
            <span className="font-semibold">
              {isDifference ? describeDifference(interval) : describeRate(interval)}
            </span>
          </span>
          <span className={`relative mx-[1.2em] block h-[2.4em] ${quiet ? "text-muted" : "text-accent"}`}>
            {ticks.map((tick) => (
              <span
                key={tick}
                style={{ left: `${x(tick)}%` }}
                className={`absolute inset-y-0 border-l ${isDifference && tick === 0 ? "border-ink" : ""}`}
              />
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
          {ticks.map((tick) => (
            <span key={tick} style={{ left: `${x(tick)}%` }} className="absolute -translate-x-1/2 text-[0.8em]">
              {isDifference ? signed(tick) : percent(tick)}
            </span>
          ))}
        </div>
      </div>
    </figure>
  );
}
