import { Lightbulb } from "lucide-react";
import { type ReactNode, useEffect, useEffectEvent, useRef, useState } from "react";
import { Prediction } from "@/components/classroom/prediction";
import { useCloseVote } from "@/components/classroom/use-vote";
import { useKeepSeen } from "@/components/handout/use-keep-seen";
import { RichText } from "@/components/reply/rich-text";
import { Button } from "@/components/ui/button";
import type { Experiment, LessonStep } from "@/lib/classroom/lesson-format";
import type { SeenReply } from "@/lib/classroom/seen";
import { useText } from "@/lib/client/locale";
import { lessonText } from "@/lib/client/translations/lessons";
import { ExperimentView, useMayRun } from "./experiment-view";
import type { Place } from "./experiments";
import { useExperiment } from "./use-experiment";
import { WIDE } from "./use-fit";
import { useSeenReplies } from "./use-seen-replies";

interface StepProps {
  step: LessonStep;
  place: Place;
  presenting: boolean;
  revealed: boolean;
}

function Takeaway({ text }: { text: string }): ReactNode {
  const t = useText(lessonText);
  if (!text) return null;
  return (
    <section
      aria-label={t.takeaway}
      className="in-data-presenting:md:sticky bottom-0 rounded-xl border-accent border-l-4 bg-panel px-[0.9em] py-[0.5em]"
    >
      <h3 className="font-semibold text-[0.8em] text-accent">{t.takeaway}</h3>
      <RichText text={text} />
    </section>
  );
}

function KeepSeen({ place, step, replies }: Pick<StepProps, "place" | "step"> & { replies?: SeenReply[] }): null {
  useKeepSeen(place, step, replies);
  return null;
}

function LiveExperiment({
  step,
  place,
  presenting,
  revealed,
  experiment,
}: StepProps & { experiment: Experiment }): ReactNode {
  const t = useText(lessonText);
  const state = useExperiment(experiment, place, presenting);
  const mayRun = useMayRun(state);
  const [isEarned, setEarned] = useState(false);
  if (state.isComplete && !isEarned) setEarned(true);
  // A clicker has no Run button, so revealing runs what has not been run.
  const runIfNeeded = useEffectEvent(
    () => mayRun && (!state.hasStarted || state.error || state.lacksStages) && state.start(true),
  );
  useEffect(() => {
    if (revealed) runIfNeeded();
  }, [revealed]);

  // Outside a presentation the replies are in plain sight. A list that is yet to be cut gives nothing away.
  const { experiment: sent } = state;
  const isBeforeCut = sent.kind === "workbench" && sent.then_off && !sent.messages.some(({ off }) => off);
  const [isTold, setTold] = useState(false);
  const isAnswered = isTold || ((state.isRunning || state.isReplaying) && !isBeforeCut);
  useCloseVote(place, Boolean(step.prediction) && !presenting && isAnswered);

  const seen = useSeenReplies(state, !place.draft && (!presenting || revealed));

  // A clicker cannot scroll. On a narrow screen the replies are at the end of a step, and a Lab run's charts at its start.
  const end = useRef<HTMLDivElement>(null);
  const showsEnd = revealed && state.isComplete && experiment.kind !== "lab";
  useEffect(() => {
    if (showsEnd && !matchMedia(WIDE).matches) end.current?.scrollIntoView({ block: "nearest" });
  }, [showsEnd]);

  const hasVote = revealed && step.prediction !== undefined;
  const isWaiting = (!isEarned || (state.isStaged && state.isRunning)) && !state.error;
  return (
    <>
      {!place.draft && <KeepSeen place={place} step={step} replies={seen} />}
      <div className={hasVote ? "grid items-start gap-[1em] md:grid-cols-[minmax(0,1fr)_20vw]" : "contents"}>
        <ExperimentView state={state} hidden={presenting && !revealed} presenting={presenting} />
        {hasVote && step.prediction && (
          <div className="top-[1em] text-[length:calc(0.8em/var(--fit,1))] max-md:order-first md:sticky">
            <Prediction {...place} {...step.prediction} revealed />
          </div>
        )}
      </div>
      {(presenting ? revealed && !isWaiting : isEarned) && <Takeaway text={step.takeaway} />}
      {!presenting && !isEarned && step.takeaway && (
        <Button
          look="quiet"
          icon={Lightbulb}
          className="-my-1 -ml-1 self-start px-1! font-normal!"
          onClick={() => {
            setEarned(true);
            setTold(true);
          }}
        >
          {t.showTakeaway}
        </Button>
      )}
      {revealed && <div ref={end} className="-mt-[0.7em] scroll-mb-2" />}
    </>
  );
}

export function StepView(props: StepProps): ReactNode {
  const t = useText(lessonText);
  const { step, place, presenting, revealed } = props;
  const { title, explanation, prediction, experiment, takeaway, notes, minutes } = step;
  const showsResult = revealed && Boolean(experiment);
  useCloseVote(place, revealed && Boolean(prediction));
  return (
    <>
      <h2 className="in-data-presenting:xl:pr-[34rem] in-data-presenting:xl:min-h-10 font-semibold text-[1.45em] leading-tight tracking-tight">
        {title}
      </h2>
      {/* On a projector, the replies and the takeaway need the room. */}
      <div hidden={showsResult} className={`grid gap-[1.2em] ${prediction ? "md:grid-cols-2" : ""}`}>
        <RichText text={explanation} />
        {prediction && !showsResult && <Prediction {...place} {...prediction} revealed={revealed} />}
      </div>
      {!experiment && !place.draft && <KeepSeen place={place} step={step} />}
      {experiment ? (
        <LiveExperiment {...props} experiment={experiment} />
      ) : (
        (!presenting || revealed) && <Takeaway text={takeaway} />
      )}
      {notes && !presenting && (
        <details className="text-[0.93em]">
          <summary className="w-fit rounded text-muted">
            {minutes ? `${t.notes} · ${t.minutes(minutes)}` : t.notes}
          </summary>
          <div className="max-w-3xl pt-2">
            <RichText text={notes} />
          </div>
        </details>
      )}
    </>
  );
}
