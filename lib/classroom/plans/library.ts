import { AppError, toAppError } from "@/lib/errors";
import { textKey } from "@/lib/text/ids";
import { type Bilingual, inLocale, type Locale } from "@/lib/text/locale";
import { locateProblem, type YamlProblem } from "@/lib/text/yaml";
import { isSafeName, type Workspace } from "@/lib/workspace/workspace";
import { readBlock } from "../lesson-block";
import { findStep } from "./find-step";
import { minutesOf, type Plan, type PlanFile, type PlanSummary, planSchema } from "./format";
import { lessonPairs } from "./lesson-pairs";

export const planFileOf = (id: string): string => `plans/${id}.yaml`;

export function parsePlan(text: string, file: string): PlanFile {
  const faults: YamlProblem[] = [];
  const plan = readBlock(planSchema, text, 0, faults);
  if (plan) return plan;
  throw new AppError("bad_plan", 422, locateProblem(file, faults[0] ?? { line: 1, text: ["not a plan", "不是教案"] }));
}

export function readPlanText(workspace: Workspace, id: string): string {
  const text = isSafeName(id) ? workspace.read(planFileOf(id))?.text : undefined;
  if (text !== undefined) return text;
  throw new AppError("not_found", 404, [
    `There is no plan "${id}". Choose one on the page of lessons.`,
    `没有“${id}”这份教案。请在课程页中选择。`,
  ]);
}

/** The plan's steps as their lessons have them now, in the reader's language, and those that cannot be found. */
export function loadPlan(
  workspace: Workspace,
  id: string,
  locale: Locale,
  pairOf = lessonPairs(workspace, locale),
): Plan {
  const text = readPlanText(workspace, id);
  const { title, title_zh, period, steps } = parsePlan(text, planFileOf(id));
  const plan: Plan = {
    id,
    title: (locale === "zh" && title_zh) || title,
    period,
    steps: [],
    missing: [],
    version: textKey(text),
  };
  for (const [position, ref] of steps.entries()) {
    const { lesson, other, fault } = pairOf(ref.lesson);
    const entry = { position, ref, lesson: ref.lesson, lessonTitle: lesson?.title ?? ref.lesson };
    const index = lesson && findStep(ref, lesson, other);
    const step = index === undefined ? undefined : lesson?.steps[index];
    if (step && index !== undefined) plan.steps.push({ ...entry, index, step });
    else {
      const gone: Bilingual = [
        `"${entry.lessonTitle}" no longer has this step.`,
        `“${entry.lessonTitle}”里已经没有这一步。`,
      ];
      plan.missing.push({ ...entry, title: ref.step, reason: fault ?? inLocale(gone, locale) });
    }
  }
  return plan;
}

export function planIds(workspace: Workspace): string[] {
  return workspace
    .list("plans")
    .flatMap((file) => /^(.+)\.yaml$/i.exec(file)?.[1] ?? [])
    .filter(isSafeName)
    .sort((a, b) => a.localeCompare(b, "en", { numeric: true }));
}

export function listPlans(workspace: Workspace, locale: Locale): PlanSummary[] {
  const pairOf = lessonPairs(workspace, locale);
  return planIds(workspace).map((id) => {
    try {
      const plan = loadPlan(workspace, id, locale, pairOf);
      return {
        id,
        title: plan.title,
        steps: plan.steps.length,
        minutes: minutesOf(plan),
        missing: plan.missing.length,
      };
    } catch (error) {
      return { id, title: id, steps: 0, minutes: 0, missing: 0, error: toAppError(error).toWire(locale).message };
    }
  });
}
