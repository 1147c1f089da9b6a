import { Lightbulb } from "lucide-react";
import { type ReactNode, useEffect, useEffectEvent, useRef, useState } from "react";
import { Prediction } from "@/components/classroom/prediction";
import { RichText } from "@/components/reply/rich-text";
import { Button } from "@/components/ui/button";
import type { Experiment, LessonStep } from "@/lib/classroom/lesson-format";
import { useText } from "@/lib/client/locale";
import { lessonText } from "@/lib/client/translations/lessons";
import { ExperimentView, useMayRun } from "./experiment-view";
import type { Place } from "./experiments";
import { useExperiment } from "./use-experiment";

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

function LiveExperiment({
  step,
  place,
  presenting,
  revealed,
  experiment,
}: StepProps & { experiment: Experiment }): ReactNode {
  const t = useText(lessonText);
  const state = useExperiment(experiment, place);
  const mayRun = useMayRun(state);
  const [isEarned, setEarned] = useState(false);
  if (state.isComplete && !isEarned) setEarned(true);
  // A clicker has no Run button, so revealing runs what has not been run.
  const runIfNeeded = useEffectEvent(() => mayRun && (!state.hasStarted || state.error) && state.start());
  useEffect(() => {
    if (revealed) runIfNeeded();
  }, [revealed]);

  // A clicker cannot scroll. The replies are at the end of a step, and a Lab run's charts at its start.
  const end = useRef<HTMLDivElement>(null);
  const showsEnd = revealed && state.isComplete && experiment.kind !== "lab";
  useEffect(() => {
    if (showsEnd) end.current?.scrollIntoView({ block: "nearest" });
  }, [showsEnd]);

  const isWaiting = !isEarned && !state.error;
  return (
    <>
      <ExperimentView state={state} hidden={presenting && !revealed} />
      {(presenting ? revealed && !isWaiting : isEarned) && <Takeaway text={step.takeaway} />}
      {!presenting && !isEarned && step.takeaway && (
        <Button
          look="quiet"
          icon={Lightbulb}
          className="-my-1 -ml-1 self-start px-1! font-normal!"
          onClick={() => setEarned(true)}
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
  return (
    <>
      <h2 className="in-data-presenting:xl:pr-[34rem] font-semibold text-[1.45em] leading-tight tracking-tight">
        {title}
      </h2>
      {/* On a projector, the replies and the takeaway need the room. */}
      <div
        hidden={revealed && Boolean(experiment)}
        className={`grid gap-[1.2em] ${prediction ? "md:grid-cols-2" : ""}`}
      >
        <RichText text={explanation} />
        {prediction && <Prediction {...place} {...prediction} />}
      </div>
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
