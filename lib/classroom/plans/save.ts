import { Document, isMap, isSeq, parseDocument } from "yaml";
import { AppError } from "@/lib/errors";
import { textKey } from "@/lib/text/ids";
import type { Locale } from "@/lib/text/locale";
import { foldName } from "@/lib/workspace/files";
import type { Workspace } from "@/lib/workspace/workspace";
import { freeId } from "../own-lessons/names";
import { findStep, refTo } from "./find-step";
import type { PlanEdit, PlanFile, StepRef } from "./format";
import { type LessonPair, lessonPairs } from "./lesson-pairs";
import { parsePlan, planFileOf, planIds, readPlanText } from "./library";

// All of this is called inside `workspace.exclusively`.

const USUAL_PERIOD = 45;

/** Describes the step as it is now. One that cannot be found stays as it was, for its lesson may come back. */
function renewed(ref: StepRef, { lesson, other }: LessonPair): StepRef {
  const index = lesson && findStep(ref, lesson, other);
  return lesson && index !== undefined ? refTo(ref, lesson, index, other) : ref;
}

/** Keeps the comments of the `old` text. `before` is what each step was called there. */
function planText({ steps, ...settings }: PlanFile, old = "", before: readonly StepRef[] = []): string {
  const parsed = parseDocument(old);
  const document: Document = parsed.errors.length === 0 && isMap(parsed.contents) ? parsed : new Document({});
  for (const [key, value] of Object.entries(settings)) {
    if (value === undefined) document.delete(key);
    else document.set(key, value);
  }
  const earlier = document.get("steps");
  const items = isSeq(earlier) ? earlier.items.filter(isMap) : [];
  const list = document.createNode(steps);
  if (isSeq(earlier)) list.commentBefore = earlier.commentBefore;
  for (const [at, node] of list.items.entries()) {
    const was = items.find(
      (item) => item.get("lesson") === before[at]?.lesson && item.get("step") === before[at]?.step,
    );
    if (isMap(node) && was) Object.assign(node, { commentBefore: was.commentBefore, comment: was.comment });
  }
  document.set("steps", list);
  return document.toString({ lineWidth: 0 });
}

export function startPlan(workspace: Workspace, title: string): string {
  const id = freeId(workspace, "plans", title);
  workspace.write(planFileOf(id), planText({ version: 1, title, period: USUAL_PERIOD, steps: [] }));
  return id;
}

export function savePlan(workspace: Workspace, id: string, locale: Locale, edit: PlanEdit, version: string): void {
  const [file, text] = [planFileOf(id), readPlanText(workspace, id)];
  if (textKey(text) !== version) {
    throw new AppError("version_conflict", 409, [
      `${file} was changed elsewhere, so nothing was saved. Look at the plan as it is now, and try again.`,
      `${file} 已在别处被修改，所以没有保存。请看看现在的教案，再试一次。`,
    ]);
  }
  const old = parsePlan(text, file);
  const pairOf = lessonPairs(workspace, locale);
  const named = locale === "zh" && old.title_zh ? { title_zh: edit.title } : { title: edit.title };
  const steps = edit.steps.map((ref) => renewed(ref, pairOf(ref.lesson)));
  workspace.write(file, planText({ ...old, ...named, period: edit.period, steps }, text, edit.steps));
}

/** Has each plan follow its steps through a change to one lesson, so that many small edits do not add up to a loss. */
export function keepingPlans<T>(workspace: Workspace, lessonId: string, language: Locale, change: () => T): T {
  const before = lessonPairs(workspace, language)(lessonId);
  const result = change();
  const after = lessonPairs(workspace, language)(lessonId);
  for (const id of planIds(workspace)) {
    try {
      const text = readPlanText(workspace, id);
      const plan = parsePlan(text, planFileOf(id));
      const steps = plan.steps.map((ref) => {
        if (foldName(ref.lesson) !== foldName(lessonId)) return ref;
        const was = renewed(ref, before);
        const now = renewed(was, after);
        // A step that nothing happened to stays as it was written.
        return now !== was && JSON.stringify(now) === JSON.stringify(was) ? ref : now;
      });
      if (JSON.stringify(steps) === JSON.stringify(plan.steps)) continue;
      workspace.write(planFileOf(id), planText({ ...plan, steps }, text, plan.steps));
    } catch (error) {
      // A broken plan says so in the list, and is no reason to refuse a lesson.
      if (!(error instanceof AppError)) throw error;
    }
  }
  return result;
}
