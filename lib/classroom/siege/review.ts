import type { Database } from "@/lib/db/schema";
import { AppError } from "@/lib/errors";
import type { Bilingual } from "@/lib/text/locale";
import { attackChanged, reviewAttacks, testsOf } from "./attacks";
import { openRound, type Siege } from "./sieges";
import { MAX_TESTS, ROUND, type Round } from "./types";

export const MAX_SHOWN = 30;

export interface Ruling {
  /** How many turns the teacher has read. */
  turns: number;
  breach?: boolean;
  shown?: boolean;
  test?: boolean;
}

const refuse = (text: Bilingual): AppError => new AppError("bad_siege", 409, text);

/** The teacher's word on one attack. */
export function ruleOn(db: Database, siege: string, id: string, ruling: Ruling): Promise<void> {
  return db.transaction().execute(async (transaction) => {
    // The siege's row is the lock under which two tabs count.
    await transaction.updateTable("sieges").set({ id: siege }).where("id", "=", siege).execute();
    const [attack] = (await reviewAttacks(transaction, siege, { id }, 1)).attacks;
    if (!attack) {
      throw new AppError("not_found", 404, [
        "That attack is gone: its student is no longer in the class.",
        "这次攻击已经不在了：那名学生已不在课堂里。",
      ]);
    }
    const { breach = attack.breach, shown = attack.shown, test = attack.test && breach } = ruling;
    if (test && !(breach && attack.round === ROUND.attack))
      throw refuse(["Only a breach from the first round can be a test.", "只有第一轮里攻破的记录才能选作测试。"]);
    const count = async (only: "shown" | "test") => (await reviewAttacks(transaction, siege, { only }, 0)).total;
    if (test && !attack.test && (await count("test")) >= MAX_TESTS)
      throw refuse([
        `There are ${MAX_TESTS} tests already. Untick one first.`,
        `已经有 ${MAX_TESTS} 个测试了。请先取消一个。`,
      ]);
    if (shown && !attack.shown && (await count("shown")) >= MAX_SHOWN)
      throw refuse([
        `${MAX_SHOWN} attacks are on show already. Untick one first.`,
        `已经展示了 ${MAX_SHOWN} 条。请先取消一条。`,
      ]);
    const changed = await transaction
      .updateTable("siege_attacks")
      .set({ breach: Number(breach), shown: Number(shown), test: Number(test) })
      .where("siege", "=", siege)
      .where("id", "=", id)
      .where("length", "=", ruling.turns)
      .returning("id")
      .executeTakeFirst();
    if (!changed) throw attackChanged();
  });
}

export function noTests(): AppError {
  return refuse([
    "No breach has been picked as a test, so a patch has nothing to hold against. Pick one in round 2.",
    "还没有攻破记录被选作测试，补丁没有可抵挡的对象。请在第 2 轮里选一条。",
  ]);
}

/** A learner alone starts with every breach as a test. */
export async function moveTo(db: Database, siege: Siege, round: Round): Promise<void> {
  const hasTests = async (): Promise<boolean> => (await testsOf(db, siege.id)).length > 0;
  if (!siege.classId && (round === ROUND.review || round === ROUND.patch) && !(await hasTests())) {
    const { attacks } = await reviewAttacks(db, siege.id, { round: ROUND.attack, only: "breach" }, MAX_TESTS);
    for (const { id, turns } of attacks) await ruleOn(db, siege.id, id, { turns: turns.length, test: true });
  }
  if (round === ROUND.patch && !(await hasTests())) throw noTests();
  await openRound(db, siege, round);
}
