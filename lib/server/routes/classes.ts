import { randomUUID } from "node:crypto";
import { z } from "zod";
import { readNamed } from "@/lib/agent/pinned";
import { toChallengeSuite } from "@/lib/classroom/challenge";
import { changeClass, createClass, deleteClass, getClass, listClasses } from "@/lib/classroom/classes";
import { sentTextsOf } from "@/lib/classroom/entry";
import { setRevealed } from "@/lib/classroom/predictions";
import { startingPersona } from "@/lib/classroom/student-workspace";
import { removeStudent, textsOf } from "@/lib/classroom/students";
import { type Board, DEFAULT_LIMITS } from "@/lib/classroom/types";
import { boardOf, classCsv, wholeBoardJson } from "@/lib/classroom/views";
import { readJson } from "@/lib/http/body";
import { sseResponse } from "@/lib/http/sse";
import { loadSuite } from "@/lib/lab/suites/library";
import { ownerOf } from "@/lib/model/embedded/prompt-cache";
import { DEFAULT_PERSONA } from "@/lib/persona/types";
import type { App } from "../app";
import { attachment, gather, jsonFromPieces } from "../responses";
import type { Route } from "../route";

const limitsSchema = z
  .object({
    studentTokens: z.int().min(0).max(1e9),
    classTokens: z.int().min(0).max(1e12),
    callsPerMinute: z.int().min(1).max(1000),
    replyTokens: z.int().min(16).max(32_000),
    atOnce: z.int().min(1).max(500),
  })
  .partial();

const createSchema = z.object({
  title: z
    .string()
    .trim()
    .min(1)
    .max(100)
    .regex(/^\P{Cc}*$/u, "expected one line"),
  persona: z.string().default(DEFAULT_PERSONA),
  limits: limitsSchema.optional(),
});

const stepSchema = z.object({
  lesson: z
    .string()
    .max(100)
    .regex(/^\P{Cc}+$/u),
  step: z.int().min(0).max(1000),
});

const changeSchema = z.object({
  status: z.enum(["open", "paused", "ended"]).optional(),
  limits: limitsSchema.optional(),
  step: stepSchema.nullish(),
  /** Closes a step's vote, or opens it again. */
  vote: stepSchema.extend({ closed: z.boolean() }).optional(),
  follow: z.boolean().optional(),
  attachments: z.boolean().optional(),
  /** A suite's name. A new challenge clears the scores, and null closes it. */
  challenge: z.string().nullish(),
});

/** With `?brief=1` it leaves out the students' personas. */
async function board(app: App, url: URL, id: string): Promise<Board | Response> {
  const brief = await boardOf(app.db, await getClass(app.db, id), app.options.roomOrigins?.() ?? []);
  return url.searchParams.get("brief") === "1" ? brief : jsonFromPieces(wholeBoardJson(app.db, brief));
}

export const classRoutes: Route[] = [
  { method: "GET", path: "/api/classes", access: "owner", handle: ({ app }) => listClasses(app.db) },
  {
    method: "POST",
    path: "/api/classes",
    access: "owner",
    async handle({ app, url, request }) {
      const { title, persona, limits } = await readJson(request, createSchema);
      const { source } = await readNamed(app, persona);
      const { id } = await createClass(app.db, title, startingPersona(source), {
        ...DEFAULT_LIMITS,
        ...limits,
      });
      return board(app, url, id);
    },
  },
  {
    method: "GET",
    path: "/api/classes/:id",
    access: "owner",
    handle: ({ app, url, param }) => board(app, url, param("id")),
  },
  {
    method: "PUT",
    path: "/api/classes/:id",
    access: "owner",
    async handle({ app, url, request, param }) {
      const { limits, challenge: name, vote, ...change } = await readJson(request, changeSchema);
      const room = await getClass(app.db, param("id"));
      const challenge =
        typeof name === "string"
          ? { id: randomUUID(), suite: toChallengeSuite(await loadSuite(app.workspace, name)) }
          : name;
      await changeClass(app.db, room.id, { ...change, challenge, limits: limits && { ...room.limits, ...limits } });
      if (vote) await setRevealed(app.db, room.id, vote, vote.closed);
      app.classroom.changed(room.id, "class");
      return board(app, url, room.id);
    },
  },
  {
    method: "DELETE",
    path: "/api/classes/:id",
    access: "owner",
    async handle({ app, param }) {
      const students = await deleteClass(app.db, param("id"));
      app.classroom.changed(param("id"), "class");
      await app.embedded.forget(students.map((id) => ownerOf(id)));
    },
  },
  {
    method: "GET",
    path: "/api/classes/:id/students/:student",
    access: "owner",
    async handle({ app, url, param }) {
      const texts = await textsOf(app.db, param("id"), param("student"));
      return url.searchParams.get("sent") === "1" ? sentTextsOf(app.classroom, param("student"), texts) : texts;
    },
  },
  {
    method: "DELETE",
    path: "/api/classes/:id/students/:student",
    access: "owner",
    async handle({ app, param }) {
      const removed = await removeStudent(app.db, param("id"), param("student"));
      app.classroom.changed(param("id"), "class");
      if (removed) await app.embedded.forget([ownerOf(param("student"))]);
    },
  },
  {
    method: "GET",
    path: "/api/classes/:id/events",
    access: "owner",
    async handle({ app, param, request }) {
      const { id } = await getClass(app.db, param("id"));
      return sseResponse(app.classroom.watch(id, ["class", "board"], request.signal));
    },
  },
  {
    method: "GET",
    path: "/api/classes/:id/export",
    access: "owner",
    async handle({ app, param }) {
      const { id, code } = await getClass(app.db, param("id"));
      return attachment(`class-${code}.csv`, await gather(classCsv(app.db, id)));
    },
  },
];
