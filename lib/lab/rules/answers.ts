import { createHash } from "node:crypto";
import type { Database } from "@/lib/db/schema";
import { sum } from "@/lib/prompt/trim";

// What models have said, by request. A run that is resumed, and a check of a text that was checked before, ask nothing twice.

const TIMED_CALLS = 200;
const FEWEST_TIMED = 4;

export const keyOf = (...parts: unknown[]): string => createHash("sha256").update(JSON.stringify(parts)).digest("hex");

export interface KeptAnswer<Answer> {
  answer: Answer;
  /** This run made the call, before it was resumed. */
  isPaid: boolean;
  isOwn: boolean;
}

export async function findAnswer<Answer>(
  db: Database,
  run: string,
  key: string,
): Promise<KeptAnswer<Answer> | undefined> {
  const query = db.selectFrom("answers").select(["run", "answer", "ms"]).where("key", "=", key);
  const row =
    (await query.where("run", "=", run).executeTakeFirst()) ??
    (await query.orderBy("made_at", "desc").limit(1).executeTakeFirst());
  return row && { answer: JSON.parse(row.answer), isOwn: row.run === run, isPaid: row.run === run && row.ms > 0 };
}

export async function keepAnswer(
  db: Database,
  place: { run: string; key: string; model: string },
  answer: unknown,
  ms: number,
): Promise<void> {
  const values = { answer: JSON.stringify(answer), ms, made_at: Date.now() };
  await db
    .insertInto("answers")
    .values({ ...place, ...values })
    .onConflict((conflict) => conflict.columns(["run", "key"]).doUpdateSet(values))
    .execute();
}

export async function countCalls(db: Database, run: string): Promise<number> {
  const counting = db.selectFrom("answers").select(({ fn }) => fn.countAll<number>().as("count"));
  return Number((await counting.where("run", "=", run).where("ms", ">", 0).executeTakeFirst())?.count ?? 0);
}

/** The mean over this model's latest calls, or undefined while there are too few. */
export async function secondsPerCall(db: Database, model: string): Promise<number | undefined> {
  const timed = db.selectFrom("answers").select("ms").where("model", "=", model).where("ms", ">", 0);
  const rows = await timed.orderBy("made_at", "desc").limit(TIMED_CALLS).execute();
  return rows.length < FEWEST_TIMED ? undefined : sum(rows.map(({ ms }) => ms)) / rows.length / 1000;
}
