import { seenRepliesAt } from "@/components/lessons/seen-replies";
import { type OwnStep, withClass } from "@/lib/classroom/handout/lesson-handout";
import { runOf } from "@/lib/classroom/handout/sighting";
import type { ClassHandout, Handout } from "@/lib/classroom/handout/types";
import type { Lesson, LessonStep } from "@/lib/classroom/lesson-format";
import type { Plan } from "@/lib/classroom/plans/format";
import { api, toWireError } from "@/lib/client/api";
import type { Locale } from "@/lib/text/locale";
import { lastSeen, lastSeenKey } from "./last-seen";

export type Subject = { lesson: string } | { plan: string } | { classId: string };

export interface Gathered extends Handout {
  hasNames?: boolean;
  /** How many steps of a plan could not be found. */
  missing?: number;
}

interface Wishes {
  /** The class that this browser leads. */
  led?: string;
  locale: Locale;
  withNames: boolean;
}

interface Outline {
  title: string;
  summary?: string;
  steps: { lesson: string; lessonTitle: string; index: number; step: LessonStep }[];
  missing?: number;
}

async function outlineOf(subject: { lesson: string } | { plan: string }): Promise<Outline> {
  if ("plan" in subject) {
    const { title, steps, missing } = await api<Plan>(`/api/plans/${encodeURIComponent(subject.plan)}`);
    return { title, steps, missing: missing.length };
  }
  const { id, title, summary, steps } = await api<Lesson>(`/api/lessons/${encodeURIComponent(subject.lesson)}`);
  return { title, summary, steps: steps.map((step, index) => ({ lesson: id, lessonTitle: title, index, step })) };
}

const ofClass = (id: string, withNames = false): Promise<ClassHandout> =>
  api(`/api/classes/${encodeURIComponent(id)}/handout${withNames ? "?names=1" : ""}`);

function unlessDeleted(error: unknown): undefined {
  if (toWireError(error).code !== "not_found") throw error;
}

export async function gather(subject: Subject, { led, locale, withNames }: Wishes): Promise<Gathered> {
  if ("classId" in subject) return ofClass(subject.classId, withNames);
  const [outline, room] = await Promise.all([outlineOf(subject), led ? ofClass(led).catch(unlessDeleted) : undefined]);
  const own = outline.steps.map(async ({ lesson, lessonTitle, index, step }): Promise<OwnStep> => {
    const { experiment } = step;
    const runs = experiment && [
      lastSeen(lastSeenKey(lesson, experiment)),
      runOf(await seenRepliesAt({ lesson, step: index }, experiment, locale)),
    ];
    return { lesson, lessonTitle, step, runs };
  });
  return { ...outline, ...withClass(await Promise.all(own), room), sieges: [] };
}
