import Link from "next/link";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Loaded } from "@/components/ui/loaded";
import { Notice } from "@/components/ui/notice";
import { formatMoment } from "@/lib/client/compare/moment";
import { useLocale, useText } from "@/lib/client/locale";
import { useRuns } from "@/lib/client/queries/runs";
import { labText } from "@/lib/client/translations/lab";
import { rulesText } from "@/lib/client/translations/rules";
import { percent } from "@/lib/lab/labels";
import { describeSubject, runTitle } from "@/lib/lab/names";
import { isRuleKind } from "@/lib/lab/rules/plan-types";
import type { RunListing } from "@/lib/lab/run-types";
import { trendsOf } from "@/lib/lab/trends";
import { stateOf } from "./run-state";
import { TrendChart } from "./trend-chart";

function Score({ run, isStale }: { run: RunListing; isStale: boolean }): ReactNode {
  const t = useText(labText);
  const { calls } = useText(rulesText);
  const { score, progress } = run;
  const state = stateOf(run, isStale);
  if (!score) {
    const counting = isRuleKind(run.experiment) ? calls : t.progress;
    const doing = state === "running" && progress ? counting(progress.done, progress.total) : t[state];
    const isUnscored = state === "done" && (run.experiment === "check" || !isRuleKind(run.experiment));
    return <span className="max-w-2/5 shrink-0 text-right text-muted text-xs">{isUnscored ? t.noScore : doing}</span>;
  }
  return (
    <span className="shrink-0 text-right tabular-nums">
      <span className="block font-semibold">{percent(score.value)}</span>
      <span className="block text-muted text-xs">{t.passedOf(score.passed, score.judged)}</span>
    </span>
  );
}

function RunLink({ run, isStale }: { run: RunListing; isStale: boolean }): ReactNode {
  const locale = useLocale();
  const { id, experiment, suite, subject, modelName, createdAt } = run;
  const title = runTitle(experiment, suite, locale);
  return (
    <Link
      href={`/lab/runs/${id}`}
      prefetch={false}
      className="flex items-center justify-between gap-3 rounded-lg p-2 hover:bg-hover"
    >
      <span className="wrap-anywhere min-w-0">
        <span className="block font-medium">{subject ? describeSubject(subject, locale) : title}</span>
        <span className="block text-muted text-xs">
          {subject ? `${title} · ${modelName} · ` : `${modelName} · `}
          <span className="whitespace-nowrap">{formatMoment(createdAt, locale)}</span>
        </span>
      </span>
      <Score run={run} isStale={isStale} />
    </Link>
  );
}

export function OlderRuns(): ReactNode {
  const t = useText(labText);
  const { hasNextPage, isFetchingNextPage, fetchNextPage } = useRuns();
  if (!hasNextPage) return null;
  return (
    <Button className="w-fit" disabled={isFetchingNextPage} onClick={() => void fetchNextPage()}>
      {t.olderRuns}
    </Button>
  );
}

export function RunList(): ReactNode {
  const t = useText(labText);
  const query = useRuns();
  return (
    <Loaded query={query}>
      {(runs) => (
        <>
          {query.error && <Notice tone="error">{query.error.message}</Notice>}
          {runs.length === 0 && <p className="text-muted">{t.noRuns}</p>}
          <div className="grid gap-3 empty:hidden sm:grid-cols-[repeat(auto-fit,minmax(18rem,1fr))]">
            {trendsOf(runs).map((trend) => (
              <TrendChart key={trend.persona} trend={trend} />
            ))}
          </div>
          <ul className="-mx-2 max-h-96 overflow-y-auto empty:hidden">
            {runs.map((run) => (
              <li key={run.id}>
                <RunLink run={run} isStale={query.isError} />
              </li>
            ))}
          </ul>
          <OlderRuns />
        </>
      )}
    </Loaded>
  );
}
