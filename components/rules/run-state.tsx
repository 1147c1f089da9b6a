import type { UseQueryResult } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { stateOf } from "@/components/lab/run-state";
import { ModelNotice } from "@/components/settings/model-notice";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { useLocale, useText } from "@/lib/client/locale";
import { steerRun } from "@/lib/client/queries/runs";
import { toastError } from "@/lib/client/toasts";
import { labText } from "@/lib/client/translations/lab";
import { rulesText } from "@/lib/client/translations/rules";
import type { RuleReport } from "@/lib/lab/rules/report-types";
import { describeTime } from "@/lib/lab/rules/words";
import { inLocale } from "@/lib/text/locale";

interface StateProps {
  report: RuleReport;
  /** Why `report` may be out of date. */
  fault: UseQueryResult["error"];
  /** The screen has its own Stop. */
  withoutStop?: boolean;
}

/** How far a run by rule has come, and the way to stop it or go on. Nothing, for one that went well. */
export function RunState({ report, fault, withoutStop }: StateProps): ReactNode {
  const [t, lab] = [useText(rulesText), useText(labText)];
  const locale = useLocale();
  const { id, status, progress, error, errors, duration } = report;
  const [state, problem] = [stateOf(report, fault !== null), fault?.message ?? error?.message];
  const isRunning = status === "running";
  if (status === "done" && errors === 0) return null;
  const left = { ...duration, seconds: duration.seconds * (1 - progress.done / (progress.total || 1)) };
  return (
    <div className="flex flex-col gap-2">
      {isRunning && (
        <progress
          aria-label={lab[state]}
          value={progress.done}
          max={progress.total}
          className="h-1.5 w-full appearance-none overflow-hidden rounded-full bg-hover [&::-moz-progress-bar]:bg-accent [&::-webkit-progress-bar]:bg-hover [&::-webkit-progress-value]:bg-accent"
        />
      )}
      <div className="flex items-center justify-between gap-3 text-[0.9em] text-muted tabular-nums">
        {status !== "done" &&
          `${t.calls(progress.done, progress.total)} · ${state === "running" ? inLocale(describeTime(left), locale) : lab[state]}`}
        {!(isRunning && withoutStop) && (
          <Button small onClick={() => steerRun(id, isRunning ? "cancel" : "resume").catch(toastError)}>
            {isRunning ? t.stop : status === "done" ? lab.retryErrors : lab.resume}
          </Button>
        )}
      </div>
      {problem && <Notice tone="error">{problem}</Notice>}
      {state === "running" && progress.done === 0 && <ModelNotice patient />}
    </div>
  );
}

export function Remarks({ report: { remarks, agreement } }: { report: RuleReport }): ReactNode {
  const t = useText(rulesText);
  const locale = useLocale();
  const { judge = "", agreed = 0, given = 0 } = agreement ?? {};
  const notes = [
    ...(agreement ? [given > 0 ? t.agreement(judge, agreed, given) : t.noAgreement(judge)] : []),
    ...remarks.map((remark) => inLocale(remark, locale)),
  ];
  return (
    <ul className="wrap-anywhere flex flex-col gap-1.5 text-[0.9em] text-muted leading-relaxed empty:hidden">
      {notes.map((note) => (
        <li key={note}>{note}</li>
      ))}
    </ul>
  );
}
