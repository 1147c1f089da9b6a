import { z } from "zod";
import { findPinned } from "@/lib/agent/pinned";
import { readJson, validate } from "@/lib/http/body";
import { ruleRequestSchema } from "@/lib/lab/rules/plan";
import { openRuleRun, repliesTo, reportOn } from "@/lib/lab/rules/report";
import { indexOf, prepare, startRules } from "@/lib/lab/rules/start";
import { giveVerdict } from "@/lib/lab/rules/verdicts";
import { objectionSchema, takeObjection } from "@/lib/lab/rules/wrong";
import type { Route } from "../route";

const place = z.coerce.number().int().min(0);
const verdictSchema = z.object({ variant: place, question: place, sample: place, ask: z.string(), pass: z.boolean() });

export const ruleRoutes: Route[] = [
  {
    method: "GET",
    path: "/api/personas/:id/rules",
    access: "owner",
    handle: ({ app, param }) => indexOf(app, param("id")),
  },
  {
    method: "POST",
    path: "/api/personas/:id/rules/plan",
    access: "owner",
    async handle({ app, request, param }) {
      const { plan, added } = await prepare(app, param("id"), await readJson(request, ruleRequestSchema));
      return { estimate: plan.estimate, duration: plan.duration, rules: plan.rules.length, newTests: added.length };
    },
  },
  {
    method: "POST",
    path: "/api/personas/:id/rules/runs",
    access: "owner",
    async handle({ app, request, param, locale }) {
      const asked = await readJson(request, ruleRequestSchema);
      return reportOn(app, await startRules(app, await prepare(app, param("id"), asked), locale, { id: asked.id }));
    },
  },
  {
    method: "POST",
    path: "/api/personas/:id/rules/wrong",
    access: "owner",
    async handle({ app, request, param }) {
      const objection = await readJson(request, objectionSchema);
      // The test goes into the persona's own test set, whichever of its texts wrote the reply.
      const pinned = await findPinned(app, param("id"));
      const source = objection.source ?? pinned?.source;
      return takeObjection(app, pinned?.id ?? param("id"), { ...objection, source }, request.signal);
    },
  },
  {
    method: "GET",
    path: "/api/runs/:id/rules",
    access: "owner",
    handle: ({ app, param }) => reportOn(app, param("id")),
  },
  {
    method: "GET",
    path: "/api/runs/:id/rules/:rule",
    access: "owner",
    async handle({ app, param }) {
      const { rule } = validate(z.object({ rule: place }), { rule: param("rule") });
      return (await repliesTo(app, param("id"), [rule])).get(rule);
    },
  },
  {
    method: "POST",
    path: "/api/runs/:id/verdicts",
    access: "owner",
    async handle({ app, request, param }) {
      const verdict = await readJson(request, verdictSchema);
      await giveVerdict(app, await openRuleRun(app, param("id")), verdict);
    },
  },
];
