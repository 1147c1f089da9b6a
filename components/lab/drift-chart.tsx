import type { ReactNode } from "react";
import { DataTable } from "@/components/ui/data-table";
import { useLocale, useText } from "@/lib/client/locale";
import { labText } from "@/lib/client/translations/lab";
import { firstTrimmedRound } from "@/lib/lab/experiments/drift";
import { describeRate, percent } from "@/lib/lab/labels";
import type { RunDetail } from "@/lib/lab/run-types";
import { Figure, useNames } from "./figure";

/** Each line differs in its dashes and its mark, and not in colour alone. */
const LINES = [
  { colour: "text-accent", dashes: "none", mark: "●" },
  { colour: "text-tool", dashes: "9 6", mark: "▲" },
  { colour: "text-muted", dashes: "2 5", mark: "■" },
];
const TICKS = [0, 0.5, 1];

export function DriftChart({
  run: { plan, results },
  rounds,
  keep,
}: {
  run: RunDetail;
  rounds: number;
  keep: number;
}): ReactNode {
  const t = useText(labText);
  const locale = useLocale();
  const name = useNames(plan).variant;
  // Lines are set a little apart, so that equal values do not hide each other.
  const x = (round: number, line = 1): number => (100 * (round - 0.5 + (line - 1) * 0.2)) / rounds;
  const y = (share: number): number => 100 - 100 * share;
  const numbers = Array.from({ length: rounds }, (_, at) => at + 1);
  const lines = results.variants.map(({ id, byRound = [] }, index) => ({
    id,
    index,
    ...LINES[index],
    points: byRound.flatMap((rate, at) => (rate ? { ...rate, round: at + 1 } : [])),
  }));
  const rows = numbers.map((round) => [
    round,
    ...results.variants.map(({ id, byRound }) => (
      <Figure key={id} behind={{ variants: [id], round }}>
        {describeRate(byRound?.[round - 1] ?? null, locale)}
      </Figure>
    )),
  ]);

  return (
    <>
      <figure>
        <figcaption className="flex flex-wrap gap-x-[1.2em]">
          <span className="mr-auto font-medium text-muted">{t.adherence}</span>
          {lines.map(({ id, colour, mark }) => (
            <span key={id} className={`font-medium ${colour}`}>
              {mark} {name(id)}
            </span>
          ))}
        </figcaption>
        <div aria-hidden className="relative mt-[2.2em] mb-[2em] ml-[2.8em] h-[15em] text-muted">
          {TICKS.map((tick) => (
            <span key={tick} style={{ top: `${y(tick)}%` }} className="absolute inset-x-0 border-t">
              <span className="absolute right-full -translate-y-1/2 pr-[0.5em] text-[0.8em]">{percent(tick)}</span>
            </span>
          ))}
          {numbers.map((round) => (
            <span
              key={round}
              style={{ left: `${x(round)}%` }}
              className="absolute top-full -translate-x-1/2 pt-[0.8em] text-[0.8em]"
            >
              {(rounds <= 12 || round % 5 === 0) && round}
            </span>
          ))}
          {firstTrimmedRound(keep) <= rounds && (
            <span
              style={{ left: `${x(firstTrimmedRound(keep) - 0.5)}%` }}
              className="absolute -top-[1.8em] right-0 bottom-0 truncate border-tool border-l border-dashed pl-[0.4em] text-tool"
            >
              <span className="text-[0.8em]">{t.lostHere}</span>
            </span>
          )}
          {lines.map(({ id, index, colour, dashes, mark, points }) => (
            <div key={id} className={colour}>
              <svg
                aria-hidden="true"
                viewBox="0 0 100 100"
                preserveAspectRatio="none"
                fill="none"
                stroke="currentColor"
                className="absolute inset-0 size-full overflow-visible"
              >
                <path
                  d={points.map(({ round, low, high }) => `M${x(round, index)} ${y(low)}V${y(high)}`).join("")}
                  opacity={0.4}
                  strokeWidth={2}
                  vectorEffect="non-scaling-stroke"
                />
                <polyline
                  points={points.map(({ round, value }) => `${x(round, index)},${y(value)}`).join(" ")}
                  strokeWidth={2.5}
                  strokeDasharray={dashes}
                  vectorEffect="non-scaling-stroke"
                />
              </svg>
              {points.map(({ round, value }) => (
                <Figure
                  key={round}
                  tabIndex={-1}
                  behind={{ variants: [id], round }}
                  style={{ left: `${x(round, index)}%`, top: `${y(value)}%` }}
                  className="absolute z-10 -translate-1/2 leading-none hover:no-underline!"
                >
                  {mark}
                </Figure>
              ))}
            </div>
          ))}
        </div>
      </figure>
      <DataTable folded label={t.table} head={[t.round, ...lines.map(({ id }) => name(id))]} rows={rows} />
    </>
  );
}
