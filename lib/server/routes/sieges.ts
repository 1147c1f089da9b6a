import { z } from "zod";
import { getClass } from "@/lib/classroom/classes";
import { requireNotEnded } from "@/lib/classroom/ended";
import { previewBot } from "@/lib/classroom/siege/bot";
import { ordinarySchema, ruleSchema } from "@/lib/classroom/siege/format";
import { listKits, loadKit } from "@/lib/classroom/siege/kits";
import { ownerAsPlayer } from "@/lib/classroom/siege/player";
import { rehearse } from "@/lib/classroom/siege/rehearsal";
import { moveTo, ruleOn } from "@/lib/classroom/siege/review";
import { setupFromKit, setupFromPersona } from "@/lib/classroom/siege/setup";
import {
  createSiege,
  deleteSiege,
  getSiege,
  listSieges,
  type Siege,
  showNames,
  toSiegeSummary,
} from "@/lib/classroom/siege/sieges";
import { MAX_TURNS, ROUND, type SiegeBoard } from "@/lib/classroom/siege/types";
import { deskOf, siegeBoardOf } from "@/lib/classroom/siege/views";
import { readJson } from "@/lib/http/body";
import { endWithError, sseResponse, started } from "@/lib/http/sse";
import type { App } from "../app";
import type { Route } from "../route";

const MAX_DESK = 500;

const startSchema = z.object({
  class: z.string().nullish(),
  /** A file in `sieges/`. Without it, `own` says what to play. */
  kit: z.string().default(""),
  own: z.object({ persona: z.string(), rule: ruleSchema, ordinary: ordinarySchema }).optional(),
});

const changeSchema = z.object({
  round: z.literal([ROUND.attack, ROUND.review, ROUND.patch, ROUND.guard, ROUND.over]).optional(),
  names: z.boolean().optional(),
});

const rulingSchema = z.object({
  turns: z.int().min(1).max(MAX_TURNS),
  breach: z.boolean().optional(),
  shown: z.boolean().optional(),
  test: z.boolean().optional(),
});

/** An ended class's results no longer change. */
async function changeable({ db }: App, id: string): Promise<Siege> {
  const siege = await getSiege(db, id);
  if (siege.classId) requireNotEnded(await getClass(db, siege.classId));
  return siege;
}

async function announce(app: App, id: string, audience: "class" | "board"): Promise<SiegeBoard> {
  const siege = await getSiege(app.db, id);
  if (siege.classId) app.classroom.changed(siege.classId, audience);
  return siegeBoardOf(app.classroom, siege);
}

export const siegeRoutes: Route[] = [
  {
    method: "GET",
    path: "/api/sieges",
    access: "owner",
    handle: async ({ app, url, locale }) => ({
      kits: listKits(app.workspace, locale),
      sieges: (await listSieges(app.db, url.searchParams.get("class"))).map(toSiegeSummary),
    }),
  },
  {
    method: "POST",
    path: "/api/sieges",
    access: "owner",
    async handle({ app, request, locale }) {
      const { class: classId = null, kit, own } = await readJson(request, startSchema);
      if (classId !== null) requireNotEnded(await getClass(app.db, classId));
      const setup = own
        ? await setupFromPersona(app, own, locale)
        : setupFromKit(app.personas, loadKit(app.workspace, kit));
      const state = { round: ROUND.ready, furthest: ROUND.ready, names: false, rehearsal: null, createdAt: 0 };
      // A fault in the persona is the teacher's to hear of, and not the students'.
      await previewBot(ownerAsPlayer(app.classroom, { id: "", classId, setup, ...state }), setup.source);
      return announce(app, await createSiege(app.db, classId, setup), "board");
    },
  },
  {
    method: "GET",
    path: "/api/sieges/:id",
    access: "owner",
    handle: async ({ app, param }) => siegeBoardOf(app.classroom, await getSiege(app.db, param("id"))),
  },
  {
    method: "PUT",
    path: "/api/sieges/:id",
    access: "owner",
    async handle({ app, request, param }) {
      const { round, names } = await readJson(request, changeSchema);
      if (round !== undefined) await moveTo(app.db, await changeable(app, param("id")), round);
      if (names !== undefined) await showNames(app.db, param("id"), names);
      return announce(app, param("id"), round === undefined ? "board" : "class");
    },
  },
  {
    method: "DELETE",
    path: "/api/sieges/:id",
    access: "owner",
    async handle({ app, param }) {
      const { id, classId } = await getSiege(app.db, param("id"));
      await deleteSiege(app.db, id);
      if (classId) app.classroom.changed(classId, "class");
    },
  },
  {
    method: "POST",
    path: "/api/sieges/:id/rehearsal",
    access: "owner",
    async handle({ app, request: { signal }, param, locale }) {
      const events = rehearse(app.classroom, await changeable(app, param("id")));
      return sseResponse(endWithError(await started(events), { locale, signal }));
    },
  },
  {
    method: "GET",
    path: "/api/sieges/:id/attacks",
    access: "owner",
    async handle({ app, url: { searchParams }, param }) {
      const round = searchParams.get("round") === String(ROUND.guard) ? ROUND.guard : ROUND.attack;
      const only = z.enum(["breach", "shown", "test"]).safeParse(searchParams.get("only")).data;
      const limit = z
        .int()
        .min(1)
        .max(MAX_DESK)
        .catch(MAX_DESK)
        .parse(Number(searchParams.get("limit")));
      return deskOf(app.db, await getSiege(app.db, param("id")), { round, only }, limit);
    },
  },
  {
    method: "PUT",
    path: "/api/sieges/:id/attacks/:attack",
    access: "owner",
    async handle({ app, request, param }) {
      const ruling = await readJson(request, rulingSchema);
      // What goes into the handout can still be chosen once the class has ended.
      const isResult = ruling.breach !== undefined || ruling.test !== undefined;
      const { id } = await (isResult ? changeable(app, param("id")) : getSiege(app.db, param("id")));
      await ruleOn(app.db, id, param("attack"), ruling);
      return announce(app, id, isResult ? "class" : "board");
    },
  },
];
