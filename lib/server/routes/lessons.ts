import { z } from "zod";
import { runTurn } from "@/lib/agent/turn";
import type { Column } from "@/lib/classroom/lesson-format";
import { guarded } from "@/lib/classroom/lesson-guard";
import { listLessons, loadLesson, translationWarning } from "@/lib/classroom/lesson-library";
import { requestsFor } from "@/lib/classroom/lesson-requests";
import { AppError } from "@/lib/errors";
import { readJson } from "@/lib/http/body";
import { Workspace } from "@/lib/workspace/workspace";
import { columnsResponse } from "../columns";
import type { Route } from "../route";

const guardSchema = z.object({ step: z.int().min(0), question: z.string().trim().min(1).max(4000) });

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
    // The checks come from the lesson's file, so nothing that a browser sends can lift them.
    method: "POST",
    path: "/api/lessons/:id/guard",
    access: "member",
    async handle({ app, whole, request, actor, locale, param }) {
      const { signal } = request;
      const { step, question } = await readJson(request, guardSchema);
      const experiment = loadLesson(whole.workspace, param("id"), locale).steps[step]?.experiment;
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
];
