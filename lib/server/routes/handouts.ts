import { z } from "zod";
import { getClass } from "@/lib/classroom/classes";
import { classHandout } from "@/lib/classroom/handout/class-handout";
import { keepStep, readingsOf } from "@/lib/classroom/handout/class-steps";
import { KEPT } from "@/lib/classroom/handout/sighting";
import { readJson } from "@/lib/http/body";
import type { Route } from "../route";

const line = z.string().max(KEPT.line);
const text = z.string().max(KEPT.text);
const prose = z.string().max(KEPT.prose);

const sightingSchema = z.object({
  lesson: z
    .string()
    .max(100)
    .regex(/^\P{Cc}+$/u),
  step: z.int().min(0).max(1000),
  text: z.object({
    title: line,
    explanation: prose,
    prediction: z.object({ question: text, options: z.array(line).max(6) }).optional(),
    experiment: z
      .object({ question: text.optional(), prompts: z.array(z.object({ label: line, text })).max(KEPT.prompts) })
      .optional(),
    takeaway: prose,
  }),
  run: z
    .object({
      replies: z
        .array(z.object({ label: line, question: text, text, model: line, note: text.optional() }))
        .min(1)
        .max(KEPT.replies),
      omitted: z.int().min(0).default(0),
    })
    .optional(),
});

export const handoutRoutes: Route[] = [
  {
    method: "POST",
    path: "/api/classes/:id/steps",
    access: "owner",
    async handle({ app, request, locale, param }) {
      const seen = await readJson(request, sightingSchema);
      const { id } = await getClass(app.db, param("id"));
      return { kept: await keepStep(app.db, id, seen, readingsOf(app.workspace, seen, locale)) };
    },
  },
  {
    method: "GET",
    path: "/api/classes/:id/handout",
    access: "owner",
    handle: ({ app, url, locale, param }) =>
      classHandout(app.db, param("id"), locale, url.searchParams.get("names") === "1"),
  },
];
