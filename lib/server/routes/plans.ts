import { z } from "zod";
import { loadLesson, translationWarning } from "@/lib/classroom/lesson-library";
import { moveToTrash } from "@/lib/classroom/own-lessons/trash";
import { MAX_TITLE } from "@/lib/classroom/own-lessons/types";
import { MAX_PERIOD, MAX_PLAN_STEPS, type Plan, stepRefSchema } from "@/lib/classroom/plans/format";
import { listPlans, loadPlan } from "@/lib/classroom/plans/library";
import { savePlan, startPlan } from "@/lib/classroom/plans/save";
import { readJson } from "@/lib/http/body";
import type { Locale } from "@/lib/text/locale";
import type { Workspace } from "@/lib/workspace/workspace";
import type { Route } from "../route";

const startSchema = z.object({ title: z.string().trim().min(1).max(MAX_TITLE) });
const saveSchema = z.object({
  // A file written by hand may have a longer one than a page allows.
  title: z.string().trim().min(1),
  period: z.int().min(1).max(MAX_PERIOD).optional(),
  steps: z.array(stepRefSchema).max(MAX_PLAN_STEPS),
  version: z.string(),
});

function planWithWarnings(workspace: Workspace, id: string, locale: Locale): Plan {
  const plan = loadPlan(workspace, id, locale);
  const warnings = [...new Set(plan.steps.map(({ lesson }) => lesson))].flatMap(
    (lesson) => translationWarning(workspace, loadLesson(workspace, lesson, locale), locale) ?? [],
  );
  return { ...plan, warnings };
}

export const planRoutes: Route[] = [
  { method: "GET", path: "/api/plans", access: "owner", handle: ({ app, locale }) => listPlans(app.workspace, locale) },
  {
    method: "POST",
    path: "/api/plans",
    access: "owner",
    async handle({ app: { workspace }, request }) {
      const { title } = await readJson(request, startSchema);
      return { id: await workspace.exclusively(() => startPlan(workspace, title)) };
    },
  },
  {
    method: "GET",
    path: "/api/plans/:id",
    access: "owner",
    handle: ({ app, locale, param }) => planWithWarnings(app.workspace, param("id"), locale),
  },
  {
    method: "PUT",
    path: "/api/plans/:id",
    access: "owner",
    async handle({ app: { workspace }, request, locale, param }) {
      const { version, ...edit } = await readJson(request, saveSchema);
      await workspace.exclusively(() => savePlan(workspace, param("id"), locale, edit, version));
      return planWithWarnings(workspace, param("id"), locale);
    },
  },
  {
    method: "DELETE",
    path: "/api/plans/:id",
    access: "owner",
    handle: ({ app: { workspace }, param }) =>
      workspace.exclusively(() => ({ receipt: moveToTrash(workspace, "plans", param("id"), [".yaml"]) })),
  },
];
