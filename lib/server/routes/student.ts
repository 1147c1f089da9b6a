import { z } from "zod";
import { attemptChallenge } from "@/lib/classroom/challenge";
import { classExists } from "@/lib/classroom/classes";
import { tidyNickname } from "@/lib/classroom/nickname";
import { predict } from "@/lib/classroom/predictions";
import { MAX_STUDENT_PERSONA } from "@/lib/classroom/student-workspace";
import { seatOf, toOwnSeat } from "@/lib/classroom/students";
import { studentViewOf } from "@/lib/classroom/views";
import { studentCookie } from "@/lib/http/access";
import { readJson } from "@/lib/http/body";
import { endWithError, sseResponse, started } from "@/lib/http/sse";
import { ownerOf } from "@/lib/model/embedded/prompt-cache";
import { isText } from "@/lib/text/decode";
import { jsonResponse } from "../responses";
import type { Route } from "../route";

const joinSchema = z.object({
  code: z.string().max(100).optional(),
  secret: z
    .string()
    .regex(/^[\w-]{1,100}$/)
    .optional(),
  nickname: z
    .string()
    .max(200)
    .transform(tidyNickname)
    .pipe(z.string().min(1, "give a nickname").max(30, "a nickname may have 30 characters")),
});

const predictionSchema = z.object({ lesson: z.string(), step: z.int(), choice: z.int().min(0).max(25) });

function withCookie(value: unknown, cookie: string): Response {
  const response = jsonResponse(value);
  response.headers.set("set-cookie", cookie);
  return response;
}

export const studentRoutes: Route[] = [
  {
    method: "POST",
    path: "/api/join",
    access: "anyone",
    async handle({ app, request, actor: asking }) {
      const { actor, token, left } = await app.classroom.join(await readJson(request, joinSchema), asking);
      if (left) await app.embedded.forget([ownerOf(left)]);
      const joined = { actor, seat: toOwnSeat(await seatOf(app.db, actor.id)) };
      return token ? withCookie(joined, studentCookie(request, token)) : joined;
    },
  },
  {
    method: "DELETE",
    path: "/api/join",
    access: "anyone",
    async handle({ app, request, actor }) {
      if (actor?.role === "student") {
        await app.classroom.leave(actor.id);
        await app.embedded.forget([ownerOf(actor.id)]);
      }
      return withCookie(null, studentCookie(request, null));
    },
  },
  {
    // The server keeps nothing of a former student, so their browser asks by the id, which only the class was told.
    method: "GET",
    path: "/api/join",
    access: "anyone",
    async handle({ app, url }) {
      const id = z.uuid().safeParse(url.searchParams.get("class")).data;
      return { exists: id !== undefined && (await classExists(app.db, id)) };
    },
  },
  {
    method: "GET",
    path: "/api/class/seat",
    access: "student",
    handle: ({ seat }) => toOwnSeat(seat),
  },
  {
    method: "GET",
    path: "/api/class",
    access: "student",
    handle: ({ classroom, seat }) =>
      studentViewOf(classroom.services.db, seat, classroom.attempting.has(seat.student.id)),
  },
  {
    method: "GET",
    path: "/api/class/events",
    access: "student",
    async handle({ classroom, seat, request }) {
      const news = classroom.watch(seat.room.id, ["class"], request.signal);
      return sseResponse(await started(classroom.traffic.hold(seat.student.id, news)));
    },
  },
  {
    method: "POST",
    path: "/api/class/prediction",
    access: "student",
    async handle({ classroom, seat, request }) {
      const { choice, ...at } = await readJson(request, predictionSchema);
      await predict(classroom.services.db, seat, at, choice);
      classroom.changed(seat.room.id, "board");
    },
  },
  {
    method: "POST",
    path: "/api/class/challenge",
    access: "student",
    async handle({ classroom, seat, request, locale }) {
      const { signal } = request;
      const { source } = await readJson(
        request,
        z.object({ source: z.string().max(MAX_STUDENT_PERSONA).refine(isText) }),
      );
      return sseResponse(endWithError(await started(attemptChallenge(classroom, seat, source)), { locale, signal }));
    },
  },
];
