import { ChevronLeft, ChevronRight } from "lucide-react";
import { type ReactNode, useState } from "react";
import { StepView } from "@/components/lessons/step-view";
import { IconButton } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import type { LessonReading } from "@/lib/classroom/lesson-parse";
import { useText } from "@/lib/client/locale";
import { lessonEditorText } from "@/lib/client/translations/lesson-editor";
import { lessonText } from "@/lib/client/translations/lessons";

interface PreviewProps {
  id: string;
  reading: LessonReading;
  index: number;
  className: string;
  onStep(index: number): void;
}

/** The step under the caret. While the text has a fault, it is shown as it last was without one. */
export function Preview({ id, reading, index, className, onStep }: PreviewProps): ReactNode {
  const t = useText(lessonEditorText);
  const words = useText(lessonText);
  const isWhole = reading.faults.length === 0;
  const [lastGood, setLastGood] = useState<LessonReading>();
  if (isWhole && lastGood !== reading) setLastGood(reading);
  const { steps } = reading.lesson;
  const good = isWhole ? steps : lastGood?.lesson.steps;
  // Steps may have come or gone since.
  const kept = good?.length === steps.length ? good[index] : good?.find(({ title }) => title === steps[index]?.title);
  const step = kept ?? steps[index];
  const minutes = steps.reduce((sum, one) => sum + one.minutes, 0);
  return (
    <section aria-label={t.preview} className={`min-h-0 min-w-0 flex-col ${className}`}>
      <div className="flex h-11 shrink-0 items-center gap-1 border-b pr-2 pl-4 text-muted">
        <p className="mr-auto truncate">
          {t.preview} · {words.size(steps.length, minutes)}
        </p>
        {step && <p className="shrink-0 pr-1 tabular-nums">{words.stepOf(index + 1, steps.length)}</p>}
        <IconButton
          small
          data-repeats
          icon={ChevronLeft}
          label={words.back}
          disabled={index === 0}
          onClick={() => onStep(index - 1)}
        />
        <IconButton
          small
          data-repeats
          icon={ChevronRight}
          label={words.next}
          disabled={index >= steps.length - 1}
          onClick={() => onStep(index + 1)}
        />
      </div>
      <div key={index} className="relative min-h-0 flex-1 overflow-y-auto">
        <div className="flex flex-col gap-[1.2em] p-4 text-sm md:p-6">
          {!isWhole && step && <Notice tone="warning">{kept ? t.lastGood : t.partial}</Notice>}
          {step ? (
            <StepView
              step={step}
              place={{ lesson: id, step: index, draft: true }}
              presenting={false}
              revealed={false}
            />
          ) : (
            <p className="text-muted">{t.noSteps}</p>
          )}
        </div>
      </div>
    </section>
  );
}
