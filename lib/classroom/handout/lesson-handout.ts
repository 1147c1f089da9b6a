import type { LessonStep } from "../lesson-format";
import { isSameQuestion, textOf, withRun } from "./sighting";
import type { ClassHandout, Handout, HandoutStep, SeenRun, StepText } from "./types";

export interface OwnStep {
  lesson: string;
  lessonTitle: string;
  step: LessonStep;
  /** What this browser saw of it. */
  runs?: (SeenRun | undefined)[];
}

const isSameExperiment = (one: StepText, other: StepText): boolean =>
  JSON.stringify([one.experiment?.question, one.experiment?.prompts]) ===
  JSON.stringify([other.experiment?.question, other.experiment?.prompts]);

/**
 * Steps as they read now, with what the led class made of them. The lesson may have been edited since, so votes go
 * only to the very question that they were cast on, and replies to the very experiment, wherever those now stand.
 */
export function withClass(own: readonly OwnStep[], led?: ClassHandout): Pick<Handout, "steps" | "room"> {
  let isUsed = false;
  const steps = own.map(({ lesson, lessonTitle, step, runs: seen = [] }): HandoutStep => {
    const text = textOf(step);
    const met = led?.steps.filter((one) => one.lesson === lesson) ?? [];
    const closest = (matches: HandoutStep[]) =>
      matches.find(({ title }) => title === text.title) ??
      matches.find(({ explanation }) => explanation === text.explanation);
    const votes = closest(met.filter((one) => isSameQuestion(one, text)))?.votes;
    const runs = closest(met.filter((one) => isSameExperiment(one, text)))?.runs ?? [];
    isUsed ||= votes !== undefined || runs.length > 0;
    return { ...text, lessonTitle, votes, runs: seen.reduce(withRun, runs) };
  });
  return { steps, room: isUsed ? led?.room : undefined };
}
