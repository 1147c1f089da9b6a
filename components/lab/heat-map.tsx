import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { DataTable } from "@/components/ui/data-table";
import { useLocale, useText } from "@/lib/client/locale";
import { labText } from "@/lib/client/translations/lab";
import { describeCheck, describeDifference, signed } from "@/lib/lab/labels";
import type { RunDetail, SectionEffect, SectionResult } from "@/lib/lab/run-types";
import { Figure, useNames } from "./figure";

const WAYS = ["removed", "alone"] as const;

export function HeatMap({
  run: { plan, results },
  sections,
}: {
  run: RunDetail;
  sections: SectionResult[];
}): ReactNode {
  const t = useText(labText);
  const locale = useLocale();
  const name = useNames(plan).section;
  const [way, setWay] = useState<keyof SectionEffect>("removed");
  const checks = [undefined, ...results.checks];
  const titles = checks.map((check) => (check ? describeCheck(check, locale) : t.allChecks));
  const head = [
    t.section,
    t.tokens,
    ...titles.map((title) => (
      <span key={title} title={title} className="wrap-anywhere line-clamp-3 min-w-[5em] text-center">
        {title}
      </span>
    )),
  ];
  const rowsOf = (draw: (effect: SectionEffect, column: number) => ReactNode): ReactNode[][] =>
    sections.map(({ id, tokens, overall, byCheck }) => [name(id), tokens, ...[overall, ...byCheck].map(draw)]);

  const cell = ({ [way]: difference }: SectionEffect, column: number): ReactNode => {
    if (!difference) return "–";
    const { value, verdict, from, to } = difference;
    const background = `color-mix(in srgb, var(${value < 0 ? "--tool" : "--accent"}) ${Math.round(Math.abs(value) * 45)}%, var(--panel))`;
    return (
      <Figure
        behind={{ variants: [from, to], check: checks[column] }}
        title={describeDifference(difference, locale)}
        style={{ background }}
        className={`my-0.5 h-[2.4em] w-full ${verdict === "unclear" ? "" : "font-bold"}`}
      >
        {signed(value)}
        {verdict !== "unclear" && "*"}
      </Figure>
    );
  };

  return (
    <>
      <div className="flex flex-wrap gap-1">
        {WAYS.map((one) => (
          <Button key={one} look="quiet" aria-pressed={one === way} onClick={() => setWay(one)}>
            {t[one]}
          </Button>
        ))}
      </div>
      <DataTable label={t[way]} head={head} rows={rowsOf(cell)} />
      <DataTable
        folded
        label={t.table}
        head={head}
        rows={rowsOf((effect) => describeDifference(effect[way], locale))}
      />
      <p className="text-[0.85em] text-muted leading-relaxed">{t.exploratory}</p>
    </>
  );
}
