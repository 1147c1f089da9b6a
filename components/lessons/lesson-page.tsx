"use client";

import { ArrowLeft, ArrowRight, ChevronRight, Eye, Minimize2, Presentation } from "lucide-react";
import Link from "next/link";
import { useParams, useSearchParams } from "next/navigation";
import { type ReactNode, useState } from "react";
import { LedClass } from "@/components/classroom/led-class";
import { useLeadClass } from "@/components/classroom/prediction";
import { ModelNotice } from "@/components/settings/model-notice";
import { PageHeader } from "@/components/shell/page-header";
import { Button, buttonClass, IconButton } from "@/components/ui/button";
import { Loaded } from "@/components/ui/loaded";
import { Notice } from "@/components/ui/notice";
import { Page } from "@/components/ui/page";
import { usePresenting } from "@/components/ui/use-presenting";
import type { Lesson } from "@/lib/classroom/lesson-format";
import { useRole } from "@/lib/client/actor";
import { useText } from "@/lib/client/locale";
import { useLesson } from "@/lib/client/queries/lessons";
import { lessonText } from "@/lib/client/translations/lessons";
import { StepView } from "./step-view";
import { useClicker } from "./use-clicker";
import { useFit } from "./use-fit";

function Player({ lesson: { id, title, steps, warning } }: { lesson: Lesson }): ReactNode {
  const t = useText(lessonText);
  const isOwner = useRole() === "owner";
  const asked = Math.trunc(Number(useSearchParams().get("step"))) || 1;
  const index = Math.min(Math.max(asked, 1), steps.length) - 1;
  const step = steps[index];
  const [presenting, setPresenting] = usePresenting();
  const [revealedStep, setRevealedStep] = useState<number>();
  const revealed = presenting && revealedStep === index;
  const revealsNext = presenting && !revealed && Boolean(step?.experiment || step?.takeaway || step?.prediction);
  useLeadClass(id, index);

  const move = (direction: 1 | -1): void => {
    if (direction === 1 && revealsNext) setRevealedStep(index);
    else if (direction === -1 && revealed) setRevealedStep(undefined);
    else if (steps[index + direction]) {
      setRevealedStep(undefined);
      // The router would ask the server, which may be gone.
      history.pushState(null, "", `?step=${index + direction + 1}`);
    }
  };
  useClicker(presenting, move);
  // A Lab run's charts do not scale with the type.
  const isFitted = presenting && !(revealed && step?.experiment?.kind === "lab");
  const screen = useFit(isFitted ? `${index} ${revealed}` : undefined);

  const width = presenting ? "px-[3vw]" : "mx-auto w-full max-w-6xl px-4 md:px-8";
  const type = presenting
    ? "gap-[0.7em] text-[length:calc(clamp(1rem,min(1.7vw,3vh),2.5rem)*var(--fit,1))] [&_.markdown]:leading-[1.45]!"
    : "gap-[1.2em] text-[15px] md:py-8";
  return (
    <main className="flex min-h-0 flex-1 flex-col">
      <PageHeader>
        <nav aria-label={t.lessons} className="flex shrink-0 items-center gap-1 text-muted">
          <Link href="/lessons" className="rounded hover:text-ink">
            {t.lessons}
          </Link>
          <ChevronRight aria-hidden size={14} />
        </nav>
        <h1 className="truncate font-medium">{title}</h1>
      </PageHeader>
      <div key={index} ref={screen} className="relative min-h-0 flex-1 overflow-y-auto">
        <div className={`flex flex-col py-[1em] ${width} ${type}`}>
          {presenting && <h1 className="sr-only">{title}</h1>}
          {warning && !presenting && <Notice tone="warning">{warning}</Notice>}
          {step && (
            <StepView step={step} place={{ lesson: id, step: index }} presenting={presenting} revealed={revealed} />
          )}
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
            {t.stepOf(index + 1, steps.length)}
          </p>
          <IconButton
            look="plain"
            data-repeats
            icon={ArrowLeft}
            label={t.back}
            disabled={index === 0 && !revealed}
            onClick={() => move(-1)}
          />
          {revealsNext || index < steps.length - 1 ? (
            <Button icon={revealsNext ? Eye : ArrowRight} onClick={() => move(1)}>
              {revealsNext ? t.reveal : t.next}
            </Button>
          ) : (
            <Link href="/lessons" className={buttonClass()}>
              {t.finish}
            </Link>
          )}
        </div>
      </div>
    </main>
  );
}

export function LessonPage(): ReactNode {
  const t = useText(lessonText);
  const query = useLesson(decodeURIComponent(useParams<{ id: string }>().id));
  if (query.data) return <Player key={query.data.id} lesson={query.data} />;
  const list = (
    <Link href="/lessons" className={buttonClass()}>
      {t.finish}
    </Link>
  );
  return (
    <Page title={t.lessons} actions={list}>
      <Loaded query={query}>{() => null}</Loaded>
    </Page>
  );
}
