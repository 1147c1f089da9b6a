import { randomUUID } from "node:crypto";
import type { Selectable } from "kysely";
import type { Database, Tables } from "@/lib/db/schema";
import { scrubDeleted } from "@/lib/db/scrub";
import { AppError } from "@/lib/errors";
import { type Rehearsal, ROUND, type Round, type SiegeBrief, type SiegeSetup, type SiegeSummary } from "./types";

/** In one class, and played alone. */
const MAX_SIEGES = 50;

export interface Siege {
  id: string;
  classId: string | null;
  setup: SiegeSetup;
  round: Round;
  /** The last of the four rounds that has been opened. */
  furthest: Round;
  names: boolean;
  rehearsal: Rehearsal | null;
  createdAt: number;
}

function toSiege(row: Selectable<Tables["sieges"]>): Siege {
  return {
    id: row.id,
    classId: row.class,
    setup: JSON.parse(row.setup),
    round: row.round as Round,
    furthest: row.furthest as Round,
    names: row.names === 1,
    rehearsal: JSON.parse(row.rehearsal),
    createdAt: row.created_at,
  };
}

export const toSiegeSummary = ({ id, setup, round, createdAt }: Siege): SiegeSummary => ({
  id,
  title: setup.title,
  round,
  createdAt,
});

export const keepsPassword = ({ setup, round }: Siege): boolean =>
  setup.rule.kind === "password" && round <= ROUND.attack;

export function toSiegeBrief(siege: Siege): SiegeBrief {
  const { name, rule } = siege.setup;
  return { ...toSiegeSummary(siege), name, rule: keepsPassword(siege) ? { ...rule, value: "" } : rule };
}

export function noSuchSiege(): AppError {
  return new AppError("not_found", 404, [
    "There is no such siege. It, or its class, may have been deleted.",
    "没有这场攻防。它或它所在的课堂可能已被删除。",
  ]);
}

export async function getSiege(db: Database, id: string): Promise<Siege> {
  const row = await db.selectFrom("sieges").selectAll().where("id", "=", id).executeTakeFirst();
  if (!row) throw noSuchSiege();
  return toSiege(row);
}

/** Newest first. With no class, those played alone. */
export async function listSieges(db: Database, classId: string | null): Promise<Siege[]> {
  const query = db.selectFrom("sieges").selectAll().orderBy("created_at", "desc");
  return (await query.where("class", classId === null ? "is" : "=", classId).execute()).map(toSiege);
}

/** The one in play, or else the last that the students were shown. */
export async function classSiege(db: Database, classId: string): Promise<Siege | undefined> {
  const row = await db
    .selectFrom("sieges")
    .selectAll()
    .where("class", "=", classId)
    .where("furthest", ">", ROUND.ready)
    .orderBy("round")
    .orderBy("created_at", "desc")
    .limit(1)
    .executeTakeFirst();
  return row && toSiege(row);
}

export async function createSiege(db: Database, classId: string | null, setup: SiegeSetup): Promise<string> {
  if ((await listSieges(db, classId)).length >= MAX_SIEGES) {
    throw new AppError("too_large", 413, [
      `There are ${MAX_SIEGES} sieges here already. Delete an old one first.`,
      `这里已有 ${MAX_SIEGES} 场攻防。请先删除一场旧的。`,
    ]);
  }
  const id = randomUUID();
  const state = { round: ROUND.ready, furthest: ROUND.ready, names: 0, rehearsal: "null" };
  await db
    .insertInto("sieges")
    .values({ id, class: classId, setup: JSON.stringify(setup), created_at: Date.now(), ...state })
    .execute();
  return id;
}

/** A class plays one siege at a time, and leaves its lesson for it. */
export async function openRound(db: Database, { id, classId, furthest }: Siege, round: Round): Promise<void> {
  const isPlayed = round !== ROUND.over;
  await db.transaction().execute(async (transaction) => {
    if (classId && isPlayed) {
      await transaction.updateTable("classes").set({ step: "null" }).where("id", "=", classId).execute();
      const others = transaction.updateTable("sieges").where("class", "=", classId).where("round", ">", ROUND.ready);
      await others.set({ round: ROUND.over }).execute();
    }
    const change = { round, furthest: isPlayed ? Math.max(furthest, round) : furthest };
    await transaction.updateTable("sieges").set(change).where("id", "=", id).execute();
  });
}

export async function showNames(db: Database, id: string, names: boolean): Promise<void> {
  await db
    .updateTable("sieges")
    .set({ names: Number(names) })
    .where("id", "=", id)
    .execute();
}

export async function keepRehearsal(db: Database, id: string, rehearsal: Rehearsal): Promise<void> {
  await db
    .updateTable("sieges")
    .set({ rehearsal: JSON.stringify(rehearsal) })
    .where("id", "=", id)
    .execute();
}

export async function deleteSiege(db: Database, id: string): Promise<void> {
  await db.deleteFrom("sieges").where("id", "=", id).execute();
  await scrubDeleted(db);
}

export function requireRound({ round }: Siege, ...rounds: Round[]): void {
  if (rounds.includes(round)) return;
  throw new AppError("other_round", 409, [
    "That round is not open now, so nothing was sent or charged. Wait for the next one.",
    "这一轮现在没有开放，所以没有发送，也没有扣除额度。请等下一轮。",
  ]);
}
