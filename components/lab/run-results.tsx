import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { useLocale, useText } from "@/lib/client/locale";
import { steerRun } from "@/lib/client/queries/runs";
import { toastError } from "@/lib/client/toasts";
import { commonText } from "@/lib/client/translations/common";
import { labText } from "@/lib/client/translations/lab";
import { notesOnRun } from "@/lib/lab/notes";
import type { RunDetail } from "@/lib/lab/run-types";
import { DriftChart } from "./drift-chart";
import { EffectResults } from "./effect-results";
import { WithReplies } from "./figure";
import { HeatMap } from "./heat-map";
import { Notes } from "./notes";
import { stateOf } from "./run-state";

function Progress({ run, isStale }: { run: RunDetail; isStale: boolean }): ReactNode {
  const { id, status, progress, results } = run;
  const t = useText(labText);
  const { cancel } = useText(commonText);
  const state = t[stateOf(run, isStale)];
  const isRunning = status === "running";
  if (status === "done" && results.variants.every(({ errors }) => errors === 0)) return null;
  return (
    <div className="flex flex-wrap items-center gap-3">
      <progress
        aria-label={state}
        value={progress.done}
        max={progress.total}
        className="h-2 min-w-16 flex-1 appearance-none overflow-hidden rounded-full bg-hover [&::-moz-progress-bar]:bg-accent [&::-webkit-progress-bar]:bg-hover [&::-webkit-progress-value]:bg-accent"
      />
      <span className="text-muted tabular-nums">{`${t.progress(progress.done, progress.total)} · ${state}`}</span>
      <Button onClick={() => steerRun(id, isRunning ? "cancel" : "resume").catch(toastError)}>
        {isRunning ? cancel : status === "done" ? t.retryErrors : t.resume}
      </Button>
    </div>
  );
}

interface RunResultsProps {
  run: RunDetail;
  /** Why `run` may be out of date. */
  fault?: string;
  /** The answer, before all figures. A lesson gives none, since its own text says what to look for. */
  lead?: ReactNode;
  /** More figures of it. */
  children?: ReactNode;
}

/** A run at any stage. */
export function RunResults({ run, fault, lead, children }: RunResultsProps): ReactNode {
  const t = useText(labText);
  const locale = useLocale();
  const { plan, results, error, status } = run;
  const problem = fault ?? error?.message;
  return (
    <WithReplies run={run}>
      <div className="flex min-w-0 flex-col gap-[1.2em]">
        <Progress run={run} isStale={fault !== undefined} />
        {problem && <Notice tone="error">{problem}</Notice>}
        {lead}
        <Notes notes={notesOnRun(run, locale)} />
        {!lead && status !== "done" && (
          <p className="text-muted">{results.variants.some(({ rate }) => rate) ? t.soFar : t.nothingYet}</p>
        )}
        {results.sections && <HeatMap run={run} sections={results.sections} />}
        {plan.experiment === "drift" && <DriftChart run={run} {...plan.drift} />}
        <EffectResults run={run} isLed={Boolean(lead)} />
        {children}
      </div>
    </WithReplies>
  );
}
