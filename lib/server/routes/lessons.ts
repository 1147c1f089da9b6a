import { z } from "zod";
import type { Actor } from "@/lib/actor";
import { runTurn } from "@/lib/agent/turn";
import { type Column, type Experiment, experimentSchema, type Lesson } from "@/lib/classroom/lesson-format";
import { guarded, marksOf } from "@/lib/classroom/lesson-guard";
import { listLessons, loadLesson, translationWarning } from "@/lib/classroom/lesson-library";
import { requestsFor } from "@/lib/classroom/lesson-requests";
import { AppError } from "@/lib/errors";
import { readJson } from "@/lib/http/body";
import { Workspace } from "@/lib/workspace/workspace";
import { columnsResponse } from "../columns";
import type { Route } from "../route";

/** `experiment` is a draft's, which is in no file yet. */
const stepSchema = z.object({ step: z.int().min(0), experiment: experimentSchema.optional() });
const guardSchema = stepSchema.extend({ question: z.string().trim().min(1).max(4000) });
const tallySchema = stepSchema.extend({
  replies: z.array(z.object({ text: z.string().max(50_000), cut: z.boolean().default(false) })).max(4),
});

function experimentAt(
  { step, experiment }: z.output<typeof stepSchema>,
  actor: Actor,
  load: () => Lesson,
): Experiment | undefined {
  if (!experiment) return load().steps[step]?.experiment;
  if (actor.role === "owner") return experiment;
  throw new AppError("forbidden", 403, [
    "Only the teacher can run an experiment that is not in a saved lesson. Open the step from the list of lessons.",
    "只有老师可以运行尚未保存到课程里的实验。请从课程列表打开这一步。",
  ]);
}

export const lessonRoutes: Route[] = [
  {
    method: "GET",
    path: "/api/lessons",
    access: "anyone",
    handle({ app: { workspace }, actor, locale }) {
      const { shippedDir } = workspace;
      return listLessons(actor ? workspace : new Workspace(shippedDir, shippedDir), locale);
    },
  },
  {
    method: "GET",
    path: "/api/lessons/:id",
    access: "member",
    handle({ whole, actor, locale, param }) {
      const lesson = loadLesson(whole.workspace, param("id"), locale);
      if (actor.role === "owner") return { ...lesson, warning: translationWarning(whole.workspace, lesson, locale) };
      return { ...lesson, steps: lesson.steps.map(({ notes: _, ...step }) => step) };
    },
  },
  {
    // The checks come from the lesson's file, so nothing that a student sends can lift them.
    method: "POST",
    path: "/api/lessons/:id/guard",
    access: "member",
    async handle({ app, whole, request, actor, locale, param }) {
      const { signal } = request;
      const { question, ...at } = await readJson(request, guardSchema);
      const experiment = experimentAt(at, actor, () => loadLesson(whole.workspace, param("id"), locale));
      if (experiment?.kind !== "guard") {
        throw new AppError("bad_request", 400, [
          "This step has no guard. The lesson may have changed, so reload it.",
          "这一步没有代码检查。课程可能已被修改，请刷新。",
        ]);
      }
      const columns: Column[] = experiment.columns;
      const turns = requestsFor({ ...experiment, question }, new Date()).map((body, at) => {
        const turn = runTurn(app, { ...body, actor, locale }, signal);
        const checks = columns[at]?.checks;
        return checks ? guarded(turn, checks) : turn;
      });
      return columnsResponse(turns, { locale, signal });
    },
  },
  {
    method: "POST",
    path: "/api/lessons/:id/tally",
    access: "member",
    async handle({ whole, request, actor, locale, param }) {
      const { replies, ...at } = await readJson(request, tallySchema);
      const experiment = experimentAt(at, actor, () => loadLesson(whole.workspace, param("id"), locale));
      if (experiment?.kind !== "tally") {
        throw new AppError("bad_request", 400, [
          "This step counts no replies. The lesson may have changed, so reload it.",
          "这一步不统计回复。课程可能已被修改，请刷新。",
        ]);
      }
      return Promise.all(replies.map(({ text, cut }) => marksOf(experiment.checks, text, cut)));
    },
  },
];
