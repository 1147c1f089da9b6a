import { ArrowLeft, ArrowRight, Eye, Minimize2, Presentation } from "lucide-react";
import Link from "next/link";
import { useSearchParams } from "next/navigation";
import { type ReactNode, useEffect, useState } from "react";
import { LedClass } from "@/components/classroom/led-class";
import { useLeadClass } from "@/components/classroom/prediction";
import { ModelNotice } from "@/components/settings/model-notice";
import { Button, buttonClass, IconButton } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { usePresenting } from "@/components/ui/use-presenting";
import type { LessonStep } from "@/lib/classroom/lesson-format";
import { useRole } from "@/lib/client/actor";
import { useText } from "@/lib/client/locale";
import { lessonText } from "@/lib/client/translations/lessons";
import { LessonsHeader } from "./lessons-header";
import { StepView } from "./step-view";
import { useClicker } from "./use-clicker";
import { useFit } from "./use-fit";

interface Stop {
  lesson: string;
  /** Its place in its own lesson, which is what a class follows. */
  index: number;
  step: LessonStep;
}

interface PlayerProps {
  title: string;
  stops: readonly [Stop, ...Stop[]];
  warnings: readonly string[];
  /** For the header row. It is given the place of the stop on screen. */
  actions(index: number): ReactNode;
  /** Where the last stop leads. */
  end: { href: string; label: string };
}

/** Plays a lesson or a plan. */
export function Player({ title, stops, warnings, actions, end }: PlayerProps): ReactNode {
  const t = useText(lessonText);
  const isOwner = useRole() === "owner";
  const search = useSearchParams();
  const asked = Math.trunc(Number(search.get("step"))) || 1;
  const index = Math.min(Math.max(asked, 1), stops.length) - 1;
  const { step, lesson, index: inLesson } = stops[index] ?? stops[0];
  const [presenting, setPresenting] = usePresenting();
  const [revealedStep, setRevealedStep] = useState<number>();
  const revealed = presenting && revealedStep === index;
  const revealsNext = presenting && !revealed && Boolean(step.experiment || step.takeaway || step.prediction);
  useLeadClass(lesson, inLesson);

  // A plan's Present button lies on another page.
  const opensPresenting = search.has("present");
  useEffect(() => {
    if (!opensPresenting) return;
    setPresenting(true);
    history.replaceState(null, "", "?step=1");
  }, [opensPresenting, setPresenting]);

  const move = (direction: 1 | -1): void => {
    if (direction === 1 && revealsNext) setRevealedStep(index);
    else if (direction === -1 && revealed) setRevealedStep(undefined);
    else if (stops[index + direction]) {
      setRevealedStep(undefined);
      // The router would ask the server, which may be gone.
      history.pushState(null, "", `?step=${index + direction + 1}`);
    }
  };
  useClicker(presenting, move);
  const screen = useFit(presenting ? `${index} ${lesson} ${inLesson} ${revealed}` : undefined);

  const width = presenting ? "px-[3vw]" : "mx-auto w-full max-w-6xl px-4 md:px-8";
  const type = presenting
    ? "gap-[0.7em] text-[length:calc(clamp(1rem,min(1.7vw,3vh),2.5rem)*var(--fit,1))] [&_.markdown]:leading-[1.45]!"
    : "gap-[1.2em] text-[15px] md:py-8";
  return (
    <main className="flex min-h-0 flex-1 flex-col">
      <LessonsHeader title={title}>{isOwner && actions(index)}</LessonsHeader>
      <div key={`${index} ${lesson} ${inLesson}`} ref={screen} className="relative min-h-0 flex-1 overflow-y-auto">
        <div className={`flex flex-col py-[1em] ${width} ${type}`}>
          {presenting && <h1 className="sr-only">{title}</h1>}
          {!presenting &&
            warnings.map((warning) => (
              <Notice key={warning} tone="warning">
                {warning}
              </Notice>
            ))}
          <StepView step={step} place={{ lesson, step: inLesson }} presenting={presenting} revealed={revealed} />
          {isOwner && !presenting && <ModelNotice />}
        </div>
      </div>
      <div className="border-t">
        <div className={`flex items-center gap-2 py-2 ${width}`}>
          <Button icon={presenting ? Minimize2 : Presentation} onClick={() => setPresenting(!presenting)}>
            <span className="max-sm:sr-only">{presenting ? t.leave : t.present}</span>
          </Button>
          {isOwner && <LedClass />}
          {presenting && <p className="text-muted max-lg:hidden">{t.keys}</p>}
          <p role="status" className="ml-auto shrink-0 text-muted tabular-nums">
            {t.stepOf(index + 1, stops.length)}
          </p>
          <IconButton
            look="plain"
            data-repeats
            icon={ArrowLeft}
            label={t.back}
            disabled={index === 0 && !revealed}
            onClick={() => move(-1)}
          />
          {revealsNext || index < stops.length - 1 ? (
            <Button icon={revealsNext ? Eye : ArrowRight} onClick={() => move(1)}>
              {revealsNext ? t.reveal : t.next}
            </Button>
          ) : (
            <Link href={end.href} className={buttonClass()}>
              {end.label}
            </Link>
          )}
        </div>
      </div>
    </main>
  );
}
