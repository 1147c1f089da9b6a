import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { useLocale, useText } from "@/lib/client/locale";
import { steerRun } from "@/lib/client/queries/runs";
import { toastError } from "@/lib/client/toasts";
import { commonText } from "@/lib/client/translations/common";
import { labText } from "@/lib/client/translations/lab";
import type { RunDetail } from "@/lib/lab/run-types";
import { describeUnapplied } from "@/lib/lab/unapplied";
import { DriftChart } from "./drift-chart";
import { EffectResults } from "./effect-results";
import { WithReplies } from "./figure";
import { HeatMap } from "./heat-map";

function Progress({ run: { id, status, progress, results } }: { run: RunDetail }): ReactNode {
  const t = useText(labText);
  const { cancel } = useText(commonText);
  const isRunning = status === "running";
  if (status === "done" && results.variants.every(({ errors }) => errors === 0)) return null;
  return (
    <div className="flex flex-wrap items-center gap-3">
      <progress
        aria-label={t[status]}
        value={progress.done}
        max={progress.total}
        className="h-2 min-w-16 flex-1 appearance-none overflow-hidden rounded-full bg-hover [&::-moz-progress-bar]:bg-accent [&::-webkit-progress-bar]:bg-hover [&::-webkit-progress-value]:bg-accent"
      />
      <span className="text-muted tabular-nums">{`${t.progress(progress.done, progress.total)} · ${t[status]}`}</span>
      <Button onClick={() => steerRun(id, isRunning ? "cancel" : "resume").catch(toastError)}>
        {isRunning ? cancel : status === "done" ? t.retryErrors : t.resume}
      </Button>
    </div>
  );
}

/** A run at any stage. `children` may hold more figures of it. */
export function RunResults({ run, children }: { run: RunDetail; children?: ReactNode }): ReactNode {
  const t = useText(labText);
  const { plan, results, error, status } = run;
  const unapplied = describeUnapplied(plan, results, useLocale());
  return (
    <WithReplies run={run}>
      <div className="flex min-w-0 flex-col gap-[1.2em]">
        <Progress run={run} />
        {error && <Notice tone="error">{error.message}</Notice>}
        {unapplied.length > 0 && (
          <Notice tone="warning">
            {unapplied.map((sentence) => (
              <p key={sentence}>{sentence}</p>
            ))}
          </Notice>
        )}
        {status !== "done" && (
          <p className="text-muted">{results.variants.some(({ rate }) => rate) ? t.soFar : t.nothingYet}</p>
        )}
        {results.sections && <HeatMap run={run} sections={results.sections} />}
        {plan.drift && <DriftChart run={run} {...plan.drift} />}
        <EffectResults run={run} />
        {children}
      </div>
    </WithReplies>
  );
}
