import type { ReactNode } from "react";
import { Working } from "@/components/influence/card";
import { Verdicts } from "@/components/lab/effect-results";
import { useNames, WithReplies } from "@/components/lab/figure";
import { IntervalChart } from "@/components/lab/interval-chart";
import { useLocale, useText } from "@/lib/client/locale";
import { labText } from "@/lib/client/translations/lab";
import { describeBriefly } from "@/lib/lab/names";
import { notesOnRun } from "@/lib/lab/notes";
import type { RunDetail } from "@/lib/lab/run-types";

/** A Lab run for a projector: the verdict and the rates. The tables are there outside a presentation. */
export function LabSlide({ run }: { run: RunDetail }): ReactNode {
  const lab = useText(labText);
  const locale = useLocale();
  const { plan, results, progress, status } = run;
  const name = useNames(plan).variant;
  return (
    <WithReplies run={run}>
      {status === "running" ? (
        <Working>{`${lab.progress(progress.done, progress.total)} · ${results.variants.some(({ rate }) => rate) ? lab.soFar : lab.nothingYet}`}</Working>
      ) : (
        <Verdicts
          isLarge
          differences={results.differences}
          namesOf={({ from, to }) => [name(from), name(to)]}
          behindOf={({ from, to }) => ({ variants: [from, to] })}
        />
      )}
      <IntervalChart
        title={lab.rates}
        rows={results.variants.map(({ id, rate }) => ({ label: name(id), interval: rate, behind: { variants: [id] } }))}
      />
      <p className="text-[0.75em] text-muted">
        {[describeBriefly(plan, locale), ...notesOnRun(run, locale)].join(" · ")}
      </p>
    </WithReplies>
  );
}
