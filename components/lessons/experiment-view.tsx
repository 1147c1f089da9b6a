import { Clapperboard, History, Play, RotateCcw, Save, Square, Trash2, Undo2 } from "lucide-react";
import type { ReactNode } from "react";
import { Button, IconButton } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import type { Experiment } from "@/lib/classroom/lesson-format";
import { withCut } from "@/lib/classroom/lesson-requests";
import { useRole } from "@/lib/client/actor";
import { formatMoment } from "@/lib/client/compare/moment";
import { useLocale, useText } from "@/lib/client/locale";
import { useModel } from "@/lib/client/queries/models";
import { toast, toastError } from "@/lib/client/toasts";
import { lessonText } from "@/lib/client/translations/lessons";
import { workbenchText } from "@/lib/client/translations/workbench";
import { ColumnsView } from "./columns-view";
import { LabView } from "./lab-view";
import { ScorerNotice } from "./scorer-notice";
import type { ExperimentState } from "./use-experiment";
import { WorkbenchView } from "./workbench-view";

/** The Lab and the scoring of words are closed to students. */
const isTeachers = ({ kind }: Experiment): boolean => kind === "lab" || kind === "why";

export function useMayRun({ experiment }: ExperimentState): boolean {
  const isOwner = useRole() === "owner";
  if (isTeachers(experiment) && !isOwner) return false;
  if (experiment.kind === "lab") return true;
  return experiment.kind === "workbench"
    ? experiment.messages.some(({ off }) => !off)
    : experiment.question.trim() !== "";
}

function TinyModelWarning(): ReactNode {
  const t = useText(lessonText);
  const isTiny = /\b135m\b/i.test(useModel().data?.model ?? "");
  return isTiny && <p className="text-[0.85em] text-warning">{t.stronger}</p>;
}

function Controls({ state, hidden }: { state: ExperimentState; hidden: boolean }): ReactNode {
  const t = useText(lessonText);
  const { send } = useText(workbenchText);
  const mayRun = useMayRun(state);
  const { experiment, edited, recording, isRunning, isReplaying } = state;
  const canStop = isRunning && experiment.kind !== "lab";
  const runLabel = experiment.kind === "workbench" ? send : state.hasStarted ? t.runAgain : t.run;
  const reset = (): void => {
    state.reset();
    toast(t.wasReset, state.swapEdits);
  };
  const forget = (): void => {
    state.setRecording(undefined);
    toast(t.recordingDeleted, () => state.setRecording(recording));
  };
  return (
    <div className="in-data-presenting:xl:absolute top-4 right-[3vw] flex flex-wrap gap-2">
      <Button
        look="primary"
        icon={canStop ? Square : Play}
        disabled={!canStop && (isRunning || !mayRun)}
        onClick={canStop ? state.stop : () => state.start(hidden || undefined)}
      >
        {canStop ? t.stop : runLabel}
      </Button>
      {edited && (
        <Button look="quiet" icon={RotateCcw} onClick={reset}>
          {t.reset}
        </Button>
      )}
      {state.hasEarlierEdits && (
        <Button look="quiet" icon={Undo2} onClick={state.swapEdits}>
          {edited ? t.otherEdits : t.earlierEdits}
        </Button>
      )}
      {state.isComplete && !isReplaying && (
        <Button look="quiet" icon={Save} onClick={() => state.save().then(() => toast(t.recordingSaved), toastError)}>
          {t.saveRecording}
        </Button>
      )}
      {recording && !isReplaying && (
        <Button look="quiet" icon={History} onClick={state.replay}>
          {t.playRecording}
        </Button>
      )}
      {isReplaying && <IconButton icon={Trash2} label={t.deleteRecording} onClick={forget} />}
    </div>
  );
}

interface ExperimentProps {
  state: ExperimentState;
  /** Keeps the replies off a projector until the class has made its prediction. */
  hidden?: boolean;
  presenting?: boolean;
}

export function ExperimentView({ state, hidden = false, presenting = false }: ExperimentProps): ReactNode {
  const t = useText(lessonText);
  const locale = useLocale();
  const isOwner = useRole() === "owner";
  const { experiment, cells, run, error, recording, isReplaying, isRunning, edit } = state;
  const isWatched = isTeachers(experiment) && !isOwner;
  const isErrorInView = !hidden && (run !== undefined || cells?.some((cell) => cell.error?.message === error));
  return (
    <section aria-label={t.experiment} className="flex min-w-0 flex-col gap-[0.7em]">
      {experiment.stronger_model && <TinyModelWarning />}
      {experiment.kind === "why" && isOwner && !isRunning && !isReplaying && (
        <ScorerNotice onAgree={() => state.start()} />
      )}
      {isReplaying && recording && (
        <div
          role="status"
          className="sticky top-0 z-10 flex gap-2 rounded-xl border border-warning bg-raised px-[0.8em] py-[0.4em]"
        >
          <Clapperboard aria-hidden className="mt-[0.2em] size-[1.1em] shrink-0 text-warning" />
          <div className="wrap-anywhere min-w-0">
            <p className="font-semibold">{t.recording(recording.model, formatMoment(recording.recordedAt, locale))}</p>
            {error && <p className="text-muted text-sm">{t.liveFailed(error)}</p>}
          </div>
        </div>
      )}
      {experiment.kind === "workbench" ? (
        <WorkbenchView
          experiment={hidden && state.isStaged ? withCut(experiment, false) : experiment}
          isStaged={state.isStaged}
          cells={cells}
          hidden={hidden}
          onEdit={edit}
          onReplyTaken={state.clear}
        />
      ) : experiment.kind === "lab" ? (
        <LabView
          experiment={experiment}
          run={run}
          fault={isReplaying ? undefined : error}
          hidden={hidden}
          presenting={presenting}
        />
      ) : (
        <ColumnsView
          experiment={experiment}
          cells={cells}
          hidden={hidden}
          isRunning={isRunning}
          isWatched={isWatched}
          onEdit={edit}
        />
      )}
      {error && !isReplaying && !isErrorInView && <Notice tone="error">{error}</Notice>}
      {isWatched ? <Notice>{t.watch}</Notice> : <Controls state={state} hidden={hidden} />}
    </section>
  );
}
