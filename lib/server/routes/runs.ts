import { z } from "zod";
import { readJson, validate } from "@/lib/http/body";
import { planAgain } from "@/lib/lab/again";
import { compareRuns } from "@/lib/lab/compare-runs";
import { RUN_KINDS } from "@/lib/lab/experiments";
import { Lineage } from "@/lib/lab/lineage";
import { allNotes, notesOnPlan } from "@/lib/lab/notes";
import { planRun, runRequestSchema } from "@/lib/lab/plan";
import { toCsvReport } from "@/lib/lab/report-csv";
import { toHtmlReport } from "@/lib/lab/report-html";
import { toJsonReport } from "@/lib/lab/report-json";
import { repliesTo, reportOn } from "@/lib/lab/rules/report";
import { toRulesHtml } from "@/lib/lab/rules/report-html";
import { prepareAgain, startRules } from "@/lib/lab/rules/start";
import { isRulePlan } from "@/lib/lab/run-types";
import { viewOf } from "@/lib/lab/run-view";
import { loadSuite } from "@/lib/lab/suites/library";
import { MAX_FILE_BYTES } from "@/lib/workspace/files";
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
  experiment: z.enum(RUN_KINDS).optional(),
  persona: z.string().optional(),
  status: z.enum(["running", "done", "cancelled", "failed"]).optional(),
});

const againSchema = z.object({ id: runRequestSchema.shape.id, draft: z.string().max(MAX_FILE_BYTES).optional() });

const plan = async (app: App, asked: z.output<typeof runRequestSchema>) =>
  planRun(app, await loadSuite(app.workspace, asked.suite), asked);

async function side(app: App, id: string) {
  const run = await app.runner.store.get(id);
  return {
    plan: run.plan,
    trials: await app.runner.store.trials(id),
    versions: await new Lineage(app).versionsIn(run),
  };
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
      const { run, trials } = await app.runner.withTrials(param("id"));
      return pacedJson(jsonPieces({ ...(await viewOf(app, run, trials)), notes: allNotes(run, locale) }, 4));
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
        html: async () =>
          isRulePlan(run.plan)
            ? toRulesHtml(await reportOn(app, run.id), await repliesTo(app, run.id), language)
            : toHtmlReport(await viewOf(app, run, trials), trials, language),
      };
      return pacedAttachment(`run-${run.id.slice(0, 8)}.${format}`, await writers[format]());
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
    path: "/api/runs/:id/again",
    access: "owner",
    async handle({ app, request, param, locale }) {
      const { id, draft } = await readJson(request, againSchema);
      const { plan: old, createdAt } = await app.runner.store.get(param("id"));
      if (isRulePlan(old)) {
        const again = await prepareAgain(app, { plan: old, createdAt }, draft);
        return { ...(await app.runner.summary(await startRules(app, again, locale, { id }))), keptSuite: false };
      }
      const { plan: planned, keptSuite } = await planAgain(app, { plan: old, createdAt }, draft);
      return { ...(await app.runner.summary(await app.runner.start(planned, locale, { id }))), keptSuite };
    },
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
