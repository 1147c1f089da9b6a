import type { CheckPlan, Trial } from "../run-types";
import { checkKey, messagesOf } from "../suite-types";
import { placesNow } from "./follow";
import { Subjects } from "./subjects";

/** A test whose grade differs between two checks, with a reply of each that shows it. */
export interface Change {
  rule: number;
  question: number;
  kind: "fixed" | "broke";
  before: Trial;
  after: Trial;
}

export interface Checked {
  plan: CheckPlan;
  trials: readonly Trial[];
}

/** For each test of each rule: its first failing reply, or where all are in and none failed, its first passing one. */
function verdictsIn({ plan, trials }: Checked, placeOf: (rule: number) => number | undefined) {
  const subjects = new Subjects(plan);
  const replies = new Map<number, Trial[]>();
  for (const trial of trials)
    if (trial.variant === 0) replies.set(trial.question, [...(replies.get(trial.question) ?? []), trial]);
  const verdicts = new Map<string, { rule: number; pass: boolean; reply: Trial }>();
  for (const rule of subjects.rules) {
    for (const question of subjects.testsOf(rule)) {
      const [test, own = []] = [plan.suite.tests[question], replies.get(question)];
      const graded = (grade: string): Trial | undefined => own.find((trial) => subjects.grade(rule, trial) === grade);
      const reply = graded("fail") ?? (own.length === plan.samples ? graded("pass") : undefined);
      if (!test || !reply) continue;
      const key = JSON.stringify([placeOf(rule), messagesOf(test), subjects.checksFor(rule, question).map(checkKey)]);
      verdicts.set(key, { rule, pass: !graded("fail"), reply: { ...reply, checks: subjects.resultsFor(rule, reply) } });
    }
  }
  return verdicts;
}

/** What broke stands first. A test whose checks changed is another test, and one with the same reply did not change. */
export function changesBetween(before: Checked, after: Checked): { compared: number; changes: Change[] } {
  const places = placesNow(before.plan.rules, after.plan.rules);
  const old = verdictsIn(before, (rule) => places[rule]);
  const pairs = [...verdictsIn(after, (rule) => rule)].flatMap(([key, now]) => {
    const then = old.get(key);
    return then ? { then, now } : [];
  });
  const changes = pairs
    .filter(({ then, now }) => then.pass !== now.pass && then.reply.text !== now.reply.text)
    .map(
      ({ then, now: { rule, pass, reply } }): Change => ({
        rule,
        question: reply.question,
        kind: pass ? "fixed" : "broke",
        before: then.reply,
        after: reply,
      }),
    );
  return { compared: pairs.length, changes: changes.sort((a, b) => a.kind.localeCompare(b.kind)) };
}
