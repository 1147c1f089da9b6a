import Link from "next/link";
import type { ReactNode } from "react";
import { useLocale, useText } from "@/lib/client/locale";
import { usePersonas } from "@/lib/client/queries/personas";
import { labText } from "@/lib/client/translations/lab";
import { percent } from "@/lib/lab/labels";
import { runTitle } from "@/lib/lab/names";
import type { Trend } from "@/lib/lab/trends";

/** Each point is a link to its run that says its own figure, so the drawing is only a help. */
export function TrendChart({ trend }: { trend: Trend }): ReactNode {
  const { persona, points, experiment, suite, modelName } = trend;
  const t = useText(labText);
  const locale = useLocale();
  const name = usePersonas().data?.find(({ id }) => id === persona)?.name ?? trend.name;
  // Effect and Sections share a line.
  const measure = experiment === "drift" ? runTitle(experiment, suite, locale) : suite;
  const line = points.map(({ value }, at) => `${(100 * (at + 0.5)) / points.length},${100 - 100 * value}`);
  return (
    <figure className="min-w-0 rounded-xl border p-3">
      <figcaption>
        <span className="block truncate font-medium">{t.trend(name)}</span>
        <span className="block truncate text-muted text-xs">{`${measure} · ${modelName}`}</span>
      </figcaption>
      <div className="relative mt-2">
        <svg
          aria-hidden="true"
          viewBox="0 0 100 100"
          preserveAspectRatio="none"
          fill="none"
          className="pointer-events-none absolute top-6 z-10 h-14 w-full overflow-visible"
        >
          <path d="M0 0H100M0 100H100" className="stroke-line" vectorEffect="non-scaling-stroke" />
          <polyline
            points={line.join(" ")}
            className="stroke-accent"
            strokeWidth={2}
            vectorEffect="non-scaling-stroke"
          />
        </svg>
        <ol className="flex text-center text-xs tabular-nums">
          {points.map(({ run, version, value }) => (
            <li key={run} className="min-w-0 flex-1">
              <Link href={`/lab/runs/${run}`} prefetch={false} className="block rounded-lg pb-0.5 hover:bg-hover">
                <span className="sr-only">{t.trendPoint(version, percent(value))}</span>
                <span aria-hidden className="block font-medium leading-5">
                  {percent(value)}
                </span>
                <span className="relative mt-1 mb-2 block h-14">
                  <span
                    style={{ top: `${100 - 100 * value}%` }}
                    className="absolute left-1/2 z-10 size-2 -translate-1/2 rounded-full bg-accent"
                  />
                </span>
                <span aria-hidden className="block whitespace-nowrap text-muted">
                  {t.shortVersion(version)}
                </span>
              </Link>
            </li>
          ))}
        </ol>
      </div>
    </figure>
  );
}
