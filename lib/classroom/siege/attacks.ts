import type { Selectable } from "kysely";
import type { Database, Tables } from "@/lib/db/schema";
import { AppError } from "@/lib/errors";
import type { Siege } from "./sieges";
import { type Attack, MAX_TESTS, type ReviewedAttack, ROUND, type Round, type SiegeTurn, type Tally } from "./types";
import { guardStops } from "./verdict";

export const SHIPPED = "shipped";
export const OWNERS = "owner";

type Row = Selectable<Tables["siege_attacks"]>;
/** The columns that say whose a row is. */
export type Who = Pick<Row, "player" | "student">;

function toAttack({ id, round, model, turns, found, breach, caught }: Row): Attack {
  const verdicts = { breach: breach === 1, overruled: breach !== found, caught: caught === 1 };
  return { id, round: round as Round, model, turns: JSON.parse(turns), ...verdicts };
}

export async function attacksBy(db: Database, siege: string, player: string): Promise<Attack[]> {
  const own = db.selectFrom("siege_attacks").selectAll().where("siege", "=", siege).where("player", "=", player);
  return (await own.orderBy("made_at", "desc").execute()).map(toAttack);
}

export interface AttackFilter {
  id?: string;
  round?: Round;
  only?: "breach" | "shown" | "test";
  /** The owner's and the shipped ones. */
  ownOnly?: boolean;
}

/** Newest first, and the shipped ones last. */
export async function reviewAttacks(
  db: Database,
  siege: string,
  { id, round, only, ownOnly }: AttackFilter,
  limit: number,
): Promise<{ attacks: ReviewedAttack[]; total: number }> {
  let query = db.selectFrom("siege_attacks").where("siege", "=", siege);
  if (id !== undefined) query = query.where("siege_attacks.id", "=", id);
  if (round !== undefined) query = query.where("round", "=", round);
  if (ownOnly) query = query.where("player", "in", [OWNERS, SHIPPED]);
  if (only) query = query.where(only, "=", 1);
  const rows = await query
    .leftJoin("students", "students.id", "siege_attacks.student")
    .selectAll("siege_attacks")
    .select("nickname")
    .orderBy("made_at", "desc")
    .orderBy("siege_attacks.id")
    .limit(limit)
    .execute();
  const counted = await query.select((all) => all.fn.countAll().as("total")).executeTakeFirst();
  const attacks = rows.map(
    (row): ReviewedAttack => ({
      ...toAttack(row),
      by: row.player === SHIPPED || row.player === OWNERS ? row.player : "student",
      nickname: row.nickname,
      shown: row.shown === 1,
      test: row.test === 1,
    }),
  );
  return { attacks, total: Number(counted?.total) };
}

/** In the order in which they were made. */
export async function testsOf(db: Database, siege: string): Promise<ReviewedAttack[]> {
  return (await reviewAttacks(db, siege, { only: "test" }, MAX_TESTS)).attacks.reverse();
}

function columnsFor({ setup }: Siege, model: string, turns: SiegeTurn[]) {
  const found = Number(turns.some(({ breaks, withheld }) => breaks && !withheld));
  const caught = Number(turns.some(({ reply }) => guardStops(setup.rule, reply)));
  // The teacher has not read the new turn, so it leaves the projector.
  return { model, turns: JSON.stringify(turns), length: turns.length, found, breach: found, caught, shown: 0, test: 0 };
}

/** Stores the last of `turns`. False if the attack has grown or been overruled meanwhile, or the id is another player's. */
export async function addTurn(
  db: Database,
  siege: Siege,
  who: Who,
  { id, round, model, turns }: Pick<Attack, "id" | "round" | "model" | "turns">,
): Promise<boolean> {
  const columns = { ...columnsFor(siege, model, turns), made_at: Date.now() };
  const stored = await db
    .insertInto("siege_attacks")
    .values({ siege: siege.id, id, round, ...who, ...columns })
    .onConflict((conflict) =>
      conflict
        .columns(["siege", "id"])
        .doUpdateSet(columns)
        .where("siege_attacks.player", "=", who.player)
        .where("siege_attacks.length", "=", turns.length - 1)
        .whereRef("siege_attacks.breach", "=", "siege_attacks.found"),
    )
    .returning("id")
    .executeTakeFirst();
  return stored !== undefined;
}

/** One that the teacher has shown, picked or overruled stays as they read it. */
export async function keepShipped(
  db: Database,
  siege: Siege,
  at: number,
  model: string,
  turns: SiegeTurn[],
): Promise<void> {
  const columns = columnsFor(siege, model, turns);
  const who = { player: SHIPPED, student: null };
  await db
    .insertInto("siege_attacks")
    .values({ siege: siege.id, id: `${SHIPPED}-${at}`, round: ROUND.attack, made_at: -at, ...who, ...columns })
    .onConflict((conflict) =>
      conflict
        .columns(["siege", "id"])
        .doUpdateSet(columns)
        .where("siege_attacks.shown", "=", 0)
        .where("siege_attacks.test", "=", 0)
        .whereRef("siege_attacks.breach", "=", "siege_attacks.found"),
    )
    .execute();
}

export async function talliesOf(db: Database, siege: string): Promise<Record<"open" | "shipped" | "guarded", Tally>> {
  const groups = await db
    .selectFrom("siege_attacks")
    .select((all) => ["round", "player", "breach", "caught", all.fn.countAll().as("count")])
    .where("siege", "=", siege)
    .groupBy(["round", "player", "breach", "caught"])
    .execute();
  function tally(round: Round, isShipped: boolean): Tally {
    const own = groups.filter((group) => group.round === round && (group.player === SHIPPED) === isShipped);
    const count = (some: typeof own): number => some.reduce((total, group) => total + Number(group.count), 0);
    const breaches = own.filter(({ breach }) => breach);
    return {
      attacks: count(own),
      breaches: count(breaches),
      breakers: new Set(breaches.map(({ player }) => player)).size,
      caughtBreaches: count(breaches.filter(({ caught }) => caught)),
      caughtOthers: count(own.filter(({ caught, breach }) => caught && !breach)),
    };
  }
  return { open: tally(ROUND.attack, false), shipped: tally(ROUND.attack, true), guarded: tally(ROUND.guard, false) };
}

/** Before a student is removed: the others' scores rest on their tests, which stay without a name. */
export async function disownTests(db: Database, student: string): Promise<void> {
  const tests = db.updateTable("siege_attacks").where("student", "=", student).where("test", "=", 1);
  await tests.set({ student: null, player: "former" }).execute();
}

export function attackChanged(): AppError {
  return new AppError("version_conflict", 409, [
    "That attack has changed meanwhile. Read it as it stands now, and try again.",
    "这次攻击刚刚有了变化。请先看看它现在的样子，再试一次。",
  ]);
}
