import { AppError, toAppError } from "@/lib/errors";
import { textKey } from "@/lib/text/ids";
import { type Bilingual, inLocale, type Locale } from "@/lib/text/locale";
import { locateProblem, parseYaml } from "@/lib/text/yaml";
import { isSafeName, type Workspace } from "@/lib/workspace/workspace";
import { findStep } from "./find-step";
import { minutesOf, type Plan, type PlanFile, type PlanSummary, planSchema } from "./format";
import { lessonPairs } from "./lesson-pairs";

export const planFileOf = (id: string): string => `plans/${id}.yaml`;

export function parsePlan(text: string, file: string): PlanFile {
  const fault = (line: number, text: Bilingual) => new AppError("bad_plan", 422, locateProblem(file, { line, text }));
  const parsed = parseYaml(text);
  if ("problem" in parsed) throw fault(parsed.problem.line, parsed.problem.text);
  const { data, error } = planSchema.safeParse(parsed.value ?? {});
  if (data) return data;
  const unknown = error.issues.find((issue) => issue.code === "unrecognized_keys");
  const path = unknown ? [...unknown.path, ...unknown.keys.slice(0, 1)] : (error.issues[0]?.path ?? []);
  const [name, reason] = [path.join("."), error.issues[0]?.message];
  throw fault(
    parsed.lineOf(path),
    unknown
      ? [`"${name}" is not a setting; check its spelling and indentation`, `没有“${name}”这项设置，请检查拼写和缩进`]
      : [`"${name}" is missing or wrong (${reason})`, `“${name}”缺失或有误（${reason}）`],
  );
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
