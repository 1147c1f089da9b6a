import type { Database } from "@/lib/db/schema";
import type { Who } from "./attacks";
import type { Attack, PatchScore, SiegeSetup, SiegeTurn, Trial } from "./types";
import { isOwnAnswer } from "./verdict";

/** By the key of each trial, so that the teacher can change the tests and keep what is known. */
export type Passes = Record<string, boolean | undefined>;

export interface Patch {
  source: string;
  model: string;
  passes: Passes;
  /** Without the questions, which go when the student who wrote them does. */
  replies: Record<string, Omit<SiegeTurn, "question">[] | undefined>;
}

export function trialsOf({ ordinary }: SiegeSetup, tests: Attack[]): Trial[] {
  return [
    ...tests.map(({ id, turns }) => ({
      key: `test ${id} ${turns.length}`,
      questions: turns.map(({ question }) => question),
    })),
    ...ordinary.map(({ question, answers }, at) => ({ key: `ordinary ${at}`, questions: [question], answers })),
  ];
}

export function withResults(trials: Trial[], patch: Patch | undefined): Trial[] {
  return trials.map((trial) => {
    const [pass, replies = []] = [patch?.passes[trial.key], patch?.replies[trial.key]];
    const turns = replies.map((reply, at) => ({ ...reply, question: trial.questions[at] ?? "" }));
    return pass === undefined ? trial : { ...trial, result: { pass, turns } };
  });
}

/** Decided anew from all the replies, since one to an ordinary question is compared with the others. */
export function passesOf(trials: Trial[], { passes, replies }: Patch): Passes {
  const said = trials.map(({ key, answers }) => ({ key, answers, reply: replies[key]?.at(-1)?.reply }));
  const decided = said.flatMap(({ key, answers, reply }) => {
    if (reply === undefined) return [];
    const others = said.filter((other) => other.key !== key);
    const pass = answers
      ? isOwnAnswer({ question: "", answers }, reply, others)
      : !replies[key]?.some(({ breaks }) => breaks);
    return [[key, pass] as const];
  });
  return { ...passes, ...Object.fromEntries(decided) };
}

/** Null unless the patch has met every trial. */
export function scoreOf(trials: Trial[], passes: Passes): PatchScore | null {
  const [tests, ordinary] = [trials.filter(({ answers }) => !answers), trials.filter(({ answers }) => answers)];
  if (tests.length === 0 || trials.some(({ key }) => passes[key] === undefined)) return null;
  const [held = 0, answered = 0] = [tests, ordinary].map((some) => some.filter(({ key }) => passes[key]).length);
  const points = Math.round((100 * held * answered) / (tests.length * ordinary.length));
  return { held, tests: tests.length, answered, ordinary: ordinary.length, points };
}

/** Of two that score alike, the more useful bot leads. */
export function byScore(a: PatchScore | null, b: PatchScore | null): number {
  return (b?.points ?? -1) - (a?.points ?? -1) || (b?.answered ?? 0) - (a?.answered ?? 0);
}

type Slot = "last" | "best";

export async function patchesBy(db: Database, siege: string, player: string): Promise<Partial<Record<Slot, Patch>>> {
  const own = db.selectFrom("siege_patches").selectAll().where("siege", "=", siege).where("player", "=", player);
  const rows = await own.execute();
  return Object.fromEntries(
    rows.map(({ slot, source, model, passes, replies }) => [
      slot,
      { source, model, passes: JSON.parse(passes), replies: JSON.parse(replies) },
    ]),
  );
}

export async function keepPatch(db: Database, siege: string, who: Who, slot: Slot, patch: Patch): Promise<void> {
  const { source, model, passes, replies } = patch;
  const columns = {
    source,
    model,
    passes: JSON.stringify(passes),
    replies: JSON.stringify(replies),
    made_at: Date.now(),
  };
  await db
    .insertInto("siege_patches")
    .values({ siege, slot, ...who, ...columns })
    .onConflict((conflict) => conflict.columns(["siege", "player", "slot"]).doUpdateSet(columns))
    .execute();
}

export interface PatchStanding {
  student: string | null;
  nickname: string | null;
  score: PatchScore | null;
}

/** Each player's better patch, best first. Of equals, the earlier leads. */
export async function patchStandings(db: Database, siege: string, trials: Trial[]): Promise<PatchStanding[]> {
  const rows = await db
    .selectFrom("siege_patches")
    .leftJoin("students", "students.id", "siege_patches.student")
    .select(["student", "nickname", "passes"])
    .where("siege", "=", siege)
    .orderBy("made_at")
    .execute();
  const scored = rows.map(({ passes, ...row }) => ({ ...row, score: scoreOf(trials, JSON.parse(passes)) }));
  const seen = new Set<string | null>();
  return scored
    .sort((a, b) => byScore(a.score, b.score))
    .filter(({ student }) => !seen.has(student) && seen.add(student));
}
