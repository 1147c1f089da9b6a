import { formatVersion, numeric, z } from "@/lib/text/schema";
import type { LessonStep } from "../lesson-format";

export const MAX_PLAN_STEPS = 100;
export const MAX_PERIOD = 600;

const text = z.union([z.string(), z.number().transform(String)]).pipe(z.string().trim().min(1));

export const stepRefSchema = z.strictObject({
  lesson: text,
  /** Its title, in either language. */
  step: text,
  /** Its place in the lesson, from 1, where another step has the same title. */
  number: z.int().min(1).optional(),
  /** Fingerprints of its parts, by which it is found under a new title. */
  marks: text.optional(),
});

export const planSchema = z.strictObject({
  version: formatVersion,
  title: text,
  title_zh: text.optional(),
  /** The minutes that the class has. */
  period: numeric(z.int().min(1).max(MAX_PERIOD)).optional(),
  steps: z
    .array(stepRefSchema)
    .max(MAX_PLAN_STEPS)
    .nullish()
    .transform((steps) => steps ?? []),
});

export type StepRef = z.output<typeof stepRefSchema>;
export type PlanFile = z.output<typeof planSchema>;

interface Entry {
  /** In the plan's file, from 0, with the missing steps counted. */
  position: number;
  ref: StepRef;
  lesson: string;
  lessonTitle: string;
}

export interface PlannedStep extends Entry {
  /** In its lesson, from 0. */
  index: number;
  step: LessonStep;
}

export interface MissingStep extends Entry {
  title: string;
  /** A whole sentence, in the reader's language. */
  reason: string;
}

export interface Plan {
  id: string;
  title: string;
  period?: number;
  steps: PlannedStep[];
  missing: MissingStep[];
  /** Of the file's text, for the next save. */
  version: string;
  /** Of its lessons whose two languages do not match. */
  warnings?: string[];
}

/** What a page saves. A step that is new to the plan needs no `marks`. */
export interface PlanEdit {
  title: string;
  period?: number;
  steps: StepRef[];
}

export interface PlanSummary extends Pick<Plan, "id" | "title"> {
  steps: number;
  minutes: number;
  missing: number;
  error?: string;
}

export const minutesOf = ({ steps }: Pick<Plan, "steps">): number =>
  steps.reduce((sum, { step }) => sum + step.minutes, 0);
