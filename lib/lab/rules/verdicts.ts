import type { Services } from "@/lib/agent/input";
import type { Database } from "@/lib/db/schema";
import { AppError } from "@/lib/errors";
import { exchangeKey } from "../judge/examples";
import type { RulePlan, Slot, Trial } from "../run-types";
import { type CheckResult, type Exchange, isAsk } from "../suite-types";
import { addExample } from "../suites/amend";
import { judgeOf } from "../variant";
import { keyOf } from "./answers";

// An author's own verdicts. Each becomes an example in the test set, and counts for or against the judge.

export interface Agreement {
  judge: string;
  agreed: number;
  given: number;
}

const verdictKey = (ask: unknown, exchange: Exchange): string => keyOf(ask, exchangeKey(exchange));
export const saysYes = ({ type, pass }: Pick<CheckResult, "type" | "pass">): boolean => pass === (type === "ask");

/** A change of mind replaces the earlier verdict, and is held against what the judge said at first. */
export async function keepVerdict(
  db: Database,
  { judge, run, ask, exchange }: { judge: string; run: string; ask: string; exchange: Exchange },
  said: { judge: boolean | undefined; author: boolean },
): Promise<void> {
  const now = { run, author_said: Number(said.author) };
  await db
    .insertInto("verdicts")
    .values({
      judge,
      key: verdictKey(ask, exchange),
      judge_said: said.judge === undefined ? null : Number(said.judge),
      ...now,
    })
    .onConflict((conflict) => conflict.columns(["judge", "key"]).doUpdateSet(now))
    .execute();
}

export async function agreementWith(db: Database, judge: string): Promise<Agreement> {
  const rows = await db
    .selectFrom("verdicts")
    .select(["judge_said", "author_said"])
    .where("judge", "=", judge)
    .where("judge_said", "is not", null)
    .execute();
  return { judge, agreed: rows.filter((row) => row.judge_said === row.author_said).length, given: rows.length };
}

const exchangeOf = ({ suite }: RulePlan, { question, text }: Trial): Exchange => ({
  question: suite.tests[question]?.question ?? "",
  reply: text,
});

/** A run's replies, with the verdicts that the author gave on it in place of the judge's. */
export async function withVerdicts(db: Database, run: string, plan: RulePlan, trials: Trial[]): Promise<Trial[]> {
  const rows = await db.selectFrom("verdicts").select(["key", "author_said"]).where("run", "=", run).execute();
  const given = new Map(rows.map(({ key, author_said }) => [key, author_said === 1]));
  if (given.size === 0) return trials;
  return trials.map((trial) => {
    const checks = trial.checks.map((result): CheckResult => {
      const isYes = isAsk(result) ? given.get(verdictKey(result.value, exchangeOf(plan, trial))) : undefined;
      const { type, value, rule } = result;
      return isYes === undefined ? result : { type, value, rule, pass: isYes === (type === "ask"), byAuthor: true };
    });
    return { ...trial, checks };
  });
}

/** `pass` is what the author says of the check that asks `ask`. */
export async function giveVerdict(
  { db, workspace }: Services,
  { id, plan, trials }: { id: string; plan: RulePlan; trials: readonly Trial[] },
  { variant, question, sample, ask, pass }: Slot & { ask: string; pass: boolean },
): Promise<void> {
  const trial = trials.find((one) => one.variant === variant && one.question === question && one.sample === sample);
  const result = trial?.checks.find((one) => isAsk(one) && one.value === ask);
  if (!trial || !result) {
    throw new AppError("not_found", 404, [
      "This run has no such verdict. Reload the page.",
      "这次运行里没有这条评判。请刷新页面。",
    ]);
  }
  const [exchange, author] = [exchangeOf(plan, trial), saysYes({ ...result, pass })];
  await addExample(workspace, plan.suite, ask, exchange, author);
  const judge = judgeOf(plan)?.modelName ?? "";
  await keepVerdict(
    db,
    { judge, run: id, ask, exchange },
    { judge: result.byAuthor ? undefined : saysYes(result), author },
  );
}
