import { z } from "zod";
import { readJson, validate } from "@/lib/http/body";
import { compareRuns } from "@/lib/lab/compare-runs";
import { EXPERIMENT_KINDS } from "@/lib/lab/experiments";
import { allNotes, notesOnPlan } from "@/lib/lab/notes";
import { planRun, runRequestSchema } from "@/lib/lab/plan";
import { toCsvReport } from "@/lib/lab/report-csv";
import { toHtmlReport } from "@/lib/lab/report-html";
import { toJsonReport } from "@/lib/lab/report-json";
import { loadSuite } from "@/lib/lab/suites/library";
import type { App } from "../app";
import { jsonList, jsonPieces, pacedAttachment, pacedJson } from "../paced-responses";
import type { Route } from "../route";

const index = z.coerce.number().int().optional();
const filterSchema = z.object({ variant: index, question: index, round: index });

const exportSchema = z.object({
  format: z.enum(["json", "csv", "html"]).default("json"),
  language: z.enum(["en", "zh"]).optional(),
});

const pageSchema = z.object({
  after: z
    .string()
    .regex(/^[\d.]+:.+$/, "expected the `next` of an earlier page")
    .optional(),
  limit: z.coerce.number().int().min(1).max(200).default(50),
  experiment: z.enum(EXPERIMENT_KINDS).optional(),
  persona: z.string().optional(),
  status: z.enum(["running", "done", "cancelled", "failed"]).optional(),
});

const plan = async (app: App, asked: z.output<typeof runRequestSchema>) =>
  planRun(app, await loadSuite(app.workspace, asked.suite), asked);

async function side({ runner: { store } }: App, id: string) {
  return { plan: (await store.get(id)).plan, trials: await store.trials(id) };
}

export const runRoutes: Route[] = [
  {
    method: "GET",
    path: "/api/runs",
    access: "owner",
    handle: ({ app, actor }) => pacedJson(jsonList(app.runner.summaries(actor.id))),
  },
  {
    method: "GET",
    path: "/api/runs/summaries",
    access: "owner",
    handle: ({ app, actor, url }) =>
      app.runner.page(actor.id, validate(pageSchema, Object.fromEntries(url.searchParams))),
  },
  {
    method: "POST",
    path: "/api/runs/plan",
    access: "owner",
    async handle({ app, request, locale }) {
      const planned = await plan(app, await readJson(request, runRequestSchema));
      return { ...planned, notes: notesOnPlan(planned, locale) };
    },
  },
  {
    method: "POST",
    path: "/api/runs",
    access: "owner",
    async handle({ app, request, locale }) {
      const asked = await readJson(request, runRequestSchema);
      return app.runner.summary(await app.runner.start(await plan(app, asked), locale, { id: asked.id }));
    },
  },
  {
    method: "GET",
    path: "/api/runs/:id",
    access: "owner",
    async handle({ app, param, locale }) {
      const run = await app.runner.detail(param("id"));
      return pacedJson(jsonPieces({ ...run, notes: allNotes(run, locale) }, 4));
    },
  },
  {
    method: "GET",
    path: "/api/runs/:id/replies",
    access: "owner",
    async handle({ app: { runner }, param, url }) {
      const { variant, ...filter } = validate(filterSchema, Object.fromEntries(url.searchParams));
      const trials = await runner.store.trials((await runner.store.get(param("id"))).id, variant);
      const keys = ["question", "round"] as const;
      const wanted = trials.filter((trial) =>
        keys.every((key) => filter[key] === undefined || filter[key] === trial[key]),
      );
      return pacedJson(jsonPieces(wanted, 1));
    },
  },
  {
    method: "GET",
    path: "/api/runs/:id/export",
    access: "owner",
    async handle({ app, param, url, locale }) {
      const { format, language = locale } = validate(exportSchema, Object.fromEntries(url.searchParams));
      const { run, trials } = await app.runner.withTrials(param("id"));
      const writers = {
        json: () => jsonPieces(toJsonReport(run, trials, language), 4, "  "),
        csv: () => toCsvReport(run.plan, trials),
        html: () => toHtmlReport(run, trials, language),
      };
      return pacedAttachment(`run-${run.id.slice(0, 8)}.${format}`, writers[format]());
    },
  },
  {
    method: "GET",
    path: "/api/runs/:id/against/:other",
    access: "owner",
    handle: async ({ app, param, locale }) =>
      compareRuns(await side(app, param("id")), await side(app, param("other")), locale),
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
    handle: ({ app, param }) => app.runner.remove(param("id")),
  },
];
