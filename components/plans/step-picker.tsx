import { Check, Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Loaded } from "@/components/ui/loaded";
import { Notice } from "@/components/ui/notice";
import type { LessonSummary } from "@/lib/classroom/lesson-format";
import { minutesOf, type Plan } from "@/lib/classroom/plans/format";
import { toWireError } from "@/lib/client/api";
import { useText } from "@/lib/client/locale";
import { useLesson, useLessons } from "@/lib/client/queries/lessons";
import { changePlan } from "@/lib/client/queries/plans";
import { ownLessonText } from "@/lib/client/translations/lesson-editor";
import { lessonText } from "@/lib/client/translations/lessons";
import { planText } from "@/lib/client/translations/plans";
import { added, holds, toggled } from "./edits";

interface ChoiceProps {
  plan: Plan;
  lesson: LessonSummary;
  onChange(change: Parameters<typeof changePlan>[1]): void;
}

function Steps({ plan, lesson: { id }, onChange }: ChoiceProps): ReactNode {
  const t = useText(planText);
  const words = useText(lessonText);
  return (
    <Loaded query={useLesson(id)}>
      {({ steps }) => (
        <div className="flex flex-col gap-0.5 py-1.5 pl-3">
          {steps.map(({ title, minutes }, index) => {
            const isIn = holds(plan, id, index);
            const Icon = isIn ? Check : Plus;
            return (
              <button
                key={index}
                type="button"
                aria-pressed={isIn}
                className="flex min-h-9 items-center gap-2.5 rounded-lg px-2 text-left hover:bg-hover aria-pressed:font-medium"
                onClick={() => onChange(toggled(id, { title, index }))}
              >
                <Icon aria-hidden size={15} className={`shrink-0 ${isIn ? "text-accent" : "text-muted"}`} />
                <span className="wrap-anywhere min-w-0 flex-1">{title}</span>
                {minutes > 0 && <span className="shrink-0 font-normal text-muted">{words.minutes(minutes)}</span>}
              </button>
            );
          })}
          <Button
            small
            className="mt-1 ml-2 self-start"
            disabled={steps.every((_, index) => holds(plan, id, index))}
            onClick={() =>
              onChange(
                added(
                  id,
                  steps.map(({ title }, index) => ({ title, index })),
                ),
              )
            }
          >
            {t.addAll}
          </Button>
        </div>
      )}
    </Loaded>
  );
}

function LessonChoice(props: ChoiceProps): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <details onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary className="wrap-anywhere rounded py-1.5 font-medium">{props.lesson.title}</summary>
      {isOpen && <Steps {...props} />}
    </details>
  );
}

export function StepPicker({ plan, onClose }: { plan: Plan; onClose(): void }): ReactNode {
  const t = useText(planText);
  const { size } = useText(lessonText);
  const { none } = useText(ownLessonText);
  const [error, setError] = useState<string>();
  const change: ChoiceProps["onChange"] = (how) => {
    changePlan(plan.id, how).then(
      () => setError(undefined),
      (fault) => setError(toWireError(fault).message),
    );
  };
  return (
    <Dialog title={t.addSteps} shape="right" onClose={onClose}>
      <div className="min-h-0 flex-1 overflow-y-auto px-4 py-3">
        <Loaded query={useLessons()}>
          {(lessons) =>
            lessons.length === 0 ? (
              <p className="text-muted">{none}</p>
            ) : (
              lessons.map((lesson) => <LessonChoice key={lesson.id} plan={plan} lesson={lesson} onChange={change} />)
            )
          }
        </Loaded>
      </div>
      {error && (
        <Notice tone="error" className="m-3">
          {error}
        </Notice>
      )}
      <div className="flex shrink-0 items-center justify-between gap-3 border-t px-4 py-2.5">
        <p role="status" className="tabular-nums">
          {size(plan.steps.length, minutesOf(plan))}
        </p>
        <Button look="primary" onClick={onClose}>
          {t.done}
        </Button>
      </div>
    </Dialog>
  );
}
