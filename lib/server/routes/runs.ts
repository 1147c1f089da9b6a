import { z } from "zod";
import { readJson, validate } from "@/lib/http/body";
import { planRun, runRequestSchema } from "@/lib/lab/plan";
import { toCsvReport } from "@/lib/lab/report-csv";
import { toHtmlReport } from "@/lib/lab/report-html";
import { toJsonReport } from "@/lib/lab/report-json";
import { compareRuns } from "@/lib/lab/results";
import type { RunPlan } from "@/lib/lab/run-types";
import { loadSuite } from "@/lib/lab/suites/library";
import type { App } from "../app";
import { attachment } from "../responses";
import type { Route, RouteContext } from "../route";

const index = z.coerce.number().int().optional();
const filterSchema = z.object({ variant: index, question: index, round: index });

const exportSchema = z.object({
  format: z.enum(["json", "csv", "html"]).default("json"),
  language: z.enum(["en", "zh"]).optional(),
});

async function plan({ app, request }: RouteContext): Promise<RunPlan> {
  const asked = await readJson(request, runRequestSchema);
  return planRun(app, loadSuite(app.workspace, asked.suite), asked);
}

async function withTrials({ runner: { store } }: App, id: string) {
  return { plan: (await store.get(id)).plan, trials: await store.trials(id) };
}

export const runRoutes: Route[] = [
  { method: "GET", path: "/api/runs", access: "owner", handle: ({ app, actor }) => app.runner.store.list(actor.id) },
  { method: "POST", path: "/api/runs/plan", access: "owner", handle: plan },
  {
    method: "POST",
    path: "/api/runs",
    access: "owner",
    async handle(context) {
      const { runner } = context.app;
      return runner.store.get(await runner.start(await plan(context), context.locale));
    },
  },
  { method: "GET", path: "/api/runs/:id", access: "owner", handle: ({ app, param }) => app.runner.detail(param("id")) },
  {
    method: "GET",
    path: "/api/runs/:id/replies",
    access: "owner",
    async handle({ app, param, url }) {
      const filter = validate(filterSchema, Object.fromEntries(url.searchParams));
      const keys = ["variant", "question", "round"] as const;
      const { trials } = await withTrials(app, param("id"));
      return trials.filter((trial) => keys.every((key) => filter[key] === undefined || filter[key] === trial[key]));
    },
  },
  {
    method: "GET",
    path: "/api/runs/:id/export",
    access: "owner",
    async handle({ app, param, url, locale }) {
      const { format, language = locale } = validate(exportSchema, Object.fromEntries(url.searchParams));
      const [run, trials] = [await app.runner.detail(param("id")), await app.runner.store.trials(param("id"))];
      const writers = {
        json: () => JSON.stringify(toJsonReport(run, trials), null, 2),
        csv: () => toCsvReport(run.plan, trials),
        html: () => toHtmlReport(run, trials, language),
      };
      return attachment(`run-${run.id.slice(0, 8)}.${format}`, writers[format]());
    },
  },
  {
    method: "GET",
    path: "/api/runs/:id/against/:other",
    access: "owner",
    handle: async ({ app, param }) =>
      compareRuns(await withTrials(app, param("id")), await withTrials(app, param("other"))),
  },
  {
    method: "POST",
    path: "/api/runs/:id/cancel",
    access: "owner",
    handle: ({ app, param }) => app.runner.cancel(param("id")),
  },
  {
    method: "POST",
    path: "/api/runs/:id/resume",
    access: "owner",
    handle: ({ app, param, locale }) => app.runner.resume(param("id"), locale),
  },
  {
    method: "DELETE",
    path: "/api/runs/:id",
    access: "owner",
    async handle({ app, param }) {
      await app.runner.cancel(param("id"));
      await app.runner.store.remove(param("id"));
    },
  },
];
