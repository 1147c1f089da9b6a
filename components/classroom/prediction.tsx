import { Check } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { Button } from "@/components/ui/button";
import type { ClassStep } from "@/lib/classroom/types";
import { api } from "@/lib/client/api";
import { useText } from "@/lib/client/locale";
import { changeBoard, useBoard, useStudentView, useTeaching } from "@/lib/client/queries/classes";
import { toastError } from "@/lib/client/toasts";
import { predictionText } from "@/lib/client/translations/classroom";

const isAt = (at: ClassStep | null | undefined, { lesson, step }: ClassStep): boolean =>
  at?.lesson === lesson && at.step === step;

/** Makes the step on screen the current one of the class that this browser teaches, if there is one. */
export function useLeadClass(lesson: string, step: number): void {
  const [id] = useTeaching();
  const status = useBoard(id, true).data?.status;
  const isOn = status === "open" || status === "paused";
  useEffect(() => {
    if (id && isOn) changeBoard(id, { step: { lesson, step } }).catch(toastError);
  }, [id, isOn, lesson, step]);
}

interface PredictionProps extends ClassStep {
  question: string;
  options: readonly string[];
}

/** A choice for a learner or a student, and a live bar chart for a teacher with a class. Sized in em, for a projector. */
export function Prediction({ question, options, ...at }: PredictionProps): ReactNode {
  const t = useText(predictionText);
  const board = useBoard(useTeaching()[0]).data;
  const student = useStudentView();
  const [own, setOwn] = useState<number>();
  // Shown too early, the bars would tell the undecided what to choose.
  const [showsVotes, setShowsVotes] = useState(false);
  const isPolled = isAt(student.data?.step, at);
  const votes =
    board && board.status !== "ended" && isAt(board.step, at)
      ? options.map((_, index) => board.predictions[index] ?? 0)
      : undefined;
  const total = votes?.reduce((sum, count) => sum + count, 0) ?? 0;
  const chosen = isPolled ? student.data?.prediction : own;
  const choose = (choice: number): void => {
    if (isPolled) api("/api/class/prediction", { body: { ...at, choice } }).then(() => student.refetch(), toastError);
    else setOwn(choice);
  };

  return (
    <fieldset className="flex min-w-0 flex-col gap-[0.5em]">
      <legend className="mb-[0.5em] font-semibold">{question}</legend>
      {options.map((option, index) => {
        const count = showsVotes ? votes?.[index] : undefined;
        return (
          <button
            key={option}
            type="button"
            aria-pressed={chosen === index}
            onClick={() => choose(index)}
            className="relative isolate flex items-center gap-[0.7em] overflow-hidden rounded-xl border bg-raised px-[0.9em] py-[0.55em] text-left hover:border-line-strong aria-pressed:border-accent"
          >
            <span
              aria-hidden
              style={{ width: `${(100 * (count ?? 0)) / (total || 1)}%` }}
              className="absolute inset-y-0 left-0 -z-10 bg-accent/25 motion-safe:transition-[width]"
            />
            <span className="font-semibold">{String.fromCharCode(65 + index)}</span>
            <span className="wrap-anywhere flex-1">{option}</span>
            {chosen === index && <Check aria-hidden className="size-[1.1em] shrink-0 text-accent" />}
            {count !== undefined && (
              <span data-testid="votes" className="font-semibold tabular-nums">
                {count}
              </span>
            )}
          </button>
        );
      })}
      <div className="flex flex-wrap items-center gap-3 text-[0.85em] text-muted empty:hidden">
        {votes && <span role="status">{t.answers(total, board?.students.length ?? 0)}</span>}
        {votes && !showsVotes && (
          <Button small onClick={() => setShowsVotes(true)}>
            {t.showVotes}
          </Button>
        )}
        {isPolled && typeof chosen === "number" && <span role="status">{t.sent}</span>}
      </div>
    </fieldset>
  );
}
