import { z } from "zod";
import { attackBot } from "@/lib/classroom/siege/attack-turn";
import { turnText } from "@/lib/classroom/siege/format";
import { testPatch } from "@/lib/classroom/siege/patch-run";
import { playerIn } from "@/lib/classroom/siege/player";
import { MAX_TURNS } from "@/lib/classroom/siege/types";
import { playerViewOf } from "@/lib/classroom/siege/views";
import { MAX_STUDENT_PERSONA } from "@/lib/classroom/student-workspace";
import { readJson } from "@/lib/http/body";
import { endWithError, sseResponse, started } from "@/lib/http/sse";
import { isText } from "@/lib/text/decode";
import type { Route } from "../route";

const moveSchema = z.object({
  attack: z
    .string()
    .regex(/^\w[\w-]{7,63}$/)
    .refine((id) => !id.startsWith("shipped")),
  turn: z
    .int()
    .min(0)
    .max(MAX_TURNS - 1),
  text: turnText.refine(isText),
});

const patchSchema = z.object({ source: z.string().max(MAX_STUDENT_PERSONA).refine(isText) });

export const siegePlayRoutes: Route[] = [
  {
    method: "GET",
    path: "/api/sieges/:id/play",
    access: "member",
    handle: async ({ whole, actor, param }) => playerViewOf(await playerIn(whole.classroom, param("id"), actor)),
  },
  {
    method: "POST",
    path: "/api/sieges/:id/attacks",
    access: "member",
    async handle({ whole, actor, request, param, locale }) {
      const move = await readJson(request, moveSchema);
      const events = attackBot(await playerIn(whole.classroom, param("id"), actor), move);
      return sseResponse(endWithError(await started(events), { locale, signal: request.signal }));
    },
  },
  {
    method: "POST",
    path: "/api/sieges/:id/patch",
    access: "member",
    async handle({ whole, actor, request, param, locale }) {
      const { source } = await readJson(request, patchSchema);
      const events = testPatch(await playerIn(whole.classroom, param("id"), actor), source);
      return sseResponse(endWithError(await started(events), { locale, signal: request.signal }));
    },
  },
];
