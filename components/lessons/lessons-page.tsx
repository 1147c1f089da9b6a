"use client";

import Link from "next/link";
import type { ReactNode } from "react";
import { useTeachTabs } from "@/components/shell/teach-tabs";
import { Loaded } from "@/components/ui/loaded";
import { Card, Page } from "@/components/ui/page";
import type { LessonSummary } from "@/lib/classroom/lesson-format";
import { useRole } from "@/lib/client/actor";
import { useText } from "@/lib/client/locale";
import { useLessons } from "@/lib/client/queries/lessons";
import { lessonText } from "@/lib/client/translations/lessons";

const PLANNED = ["1-system-prompt", "2-no-memory", "6-not-a-lock"];
const PERIOD_MINUTES = 45;
const JOINING_MINUTES = 4;

function Plan({ lessons }: { lessons: LessonSummary[] }): ReactNode {
  const t = useText(lessonText);
  const planned = lessons.filter(({ id, error }) => PLANNED.includes(id) && !error);
  const rest = planned.reduce((left, { minutes }) => left - minutes, PERIOD_MINUTES - JOINING_MINUTES);
  if (planned.length === 0 || rest < 0) return null;
  const parts = [{ title: t.planJoin, minutes: JOINING_MINUTES }, ...planned, { title: t.planRest, minutes: rest }];
  return (
    <Card title={t.plan} lead={t.planLead}>
      <ol className="flex flex-col gap-1.5">
        {parts.map(({ title, minutes }) => (
          <li key={title} className="flex gap-3">
            <span className="w-14 shrink-0 text-right text-muted tabular-nums">{t.minutes(minutes)}</span>
            {title}
          </li>
        ))}
      </ol>
    </Card>
  );
}

function LessonList({ lessons }: { lessons: LessonSummary[] }): ReactNode {
  const t = useText(lessonText);
  if (lessons.length === 0) return <p className="text-muted">{t.none}</p>;
  return (
    <ol className="divide-y overflow-hidden rounded-2xl border bg-raised">
      {lessons.map(({ id, title, summary, steps, minutes, error }, index) => (
        <li key={id}>
          <Link
            href={`/lessons/${encodeURIComponent(id)}`}
            className="-outline-offset-2 flex gap-3 px-4 py-3 hover:bg-hover"
          >
            <span className="w-4 shrink-0 text-muted tabular-nums">{index + 1}</span>
            <span className="wrap-anywhere flex min-w-0 flex-1 flex-wrap justify-between gap-x-3 gap-y-0.5">
              <span className="font-semibold">{title}</span>
              {!error && (
                <span className="text-muted tabular-nums max-sm:order-last max-sm:text-xs">
                  {t.size(steps, minutes)}
                </span>
              )}
              <span className={`w-full leading-relaxed ${error ? "text-danger" : "text-muted"}`}>
                {error ?? summary}
              </span>
            </span>
          </Link>
        </li>
      ))}
    </ol>
  );
}

export function LessonsPage(): ReactNode {
  const t = useText(lessonText);
  const isOwner = useRole() === "owner";
  return (
    <Page title={t.lessons} lead={t.lead} tabs={useTeachTabs()}>
      <Loaded query={useLessons()}>
        {(lessons) => (
          <>
            <LessonList lessons={lessons} />
            {isOwner && <Plan lessons={lessons} />}
            {isOwner && <p className="text-muted leading-relaxed">{t.copyHint}</p>}
          </>
        )}
      </Loaded>
    </Page>
  );
}
