import { countWords } from "@/lib/text/words";
import type { Difference, Rate, Results, RunPlan, SectionResult, Trial, VariantResult } from "./run-types";
import { differenceInterval, rateInterval, type Tally } from "./statistics";
import { type Check, checkKey, checksFor } from "./suite-types";
import { countUnapplied } from "./unapplied";

/** Whether a reply passed, by one measure; undefined where that measure does not apply to it. */
type Measure = (trial: Trial) => boolean | undefined;

const allChecks: Measure = ({ status }) => status === "pass";

function oneCheck(check: Check): Measure {
  const key = checkKey(check);
  return ({ checks }) => checks.find((result) => checkKey(result) === key)?.pass;
}

const atRound =
  (round: number): Measure =>
  (trial) =>
    trial.round === round ? allChecks(trial) : undefined;

/** One tally for each unit: a question, or in Drift a conversation. */
function tally({ drift, samples, suite }: RunPlan, trials: readonly Trial[], measure: Measure = allChecks): Tally[] {
  const tallies = Array.from({ length: drift ? samples : suite.tests.length }, () => ({ passed: 0, judged: 0 }));
  for (const trial of trials) {
    const passed = trial.status === "pass" || trial.status === "fail" ? measure(trial) : undefined;
    const unit = tallies[drift ? trial.sample : trial.question];
    if (passed === undefined || !unit) continue;
    unit.judged++;
    if (passed) unit.passed++;
  }
  return tallies;
}

function toRate(tallies: readonly Tally[]): Rate | null {
  const interval = rateInterval(tallies);
  const total = (key: keyof Tally): number => tallies.reduce((sum, unit) => sum + unit[key], 0);
  return (
    interval && {
      ...interval,
      passed: total("passed"),
      judged: total("judged"),
      questions: tallies.filter(({ judged }) => judged).length,
    }
  );
}

function toDifference(from: string, to: string, before: readonly Tally[], after: readonly Tally[]): Difference | null {
  const interval = differenceInterval(before, after);
  return (
    interval && {
      from,
      to,
      ...interval,
      verdict: interval.low > 0 ? "higher" : interval.high < 0 ? "lower" : "unclear",
    }
  );
}

function summarise(plan: RunPlan, id: string, trials: readonly Trial[], checks: readonly Check[]): VariantResult {
  // A reply whose stream broke has no usage, and its zeros would pull the means down.
  const written = trials.filter(({ status, error }) => status !== "chatter" && !error);
  const mean = (size: (trial: Trial) => number): number =>
    written.reduce((sum, trial) => sum + size(trial), 0) / (written.length || 1);
  const byQuestion = tally(plan, trials);
  return {
    id,
    rate: toRate(byQuestion),
    errors: trials.filter(({ status }) => status === "error").length,
    cut: trials.filter(({ status }) => status === "cut").length,
    words: mean(({ text }) => countWords(text)),
    promptTokens: mean(({ promptTokens }) => promptTokens),
    replyTokens: mean(({ replyTokens }) => replyTokens),
    unapplied: countUnapplied(trials),
    byQuestion,
    byCheck: checks.map((check) => toRate(tally(plan, trials, oneCheck(check)))),
    byRound:
      plan.drift &&
      Array.from({ length: plan.drift.rounds }, (_, index) => toRate(tally(plan, trials, atRound(index + 1)))),
  };
}

/** Works on a run at any stage. */
export function computeResults(plan: RunPlan, trials: readonly Trial[]): Results {
  const everyCheck = plan.suite.tests.flatMap((_, question) => checksFor(plan.suite, question));
  const checks = [...new Map(everyCheck.map((check) => [checkKey(check), check])).values()];
  const ids = plan.variants.map(({ id }) => id);
  const trialsOf = new Map(ids.map((id, index) => [id, trials.filter(({ variant }) => variant === index)]));
  const compare = (from: string, to: string, measure?: Measure): Difference | null =>
    toDifference(
      from,
      to,
      tally(plan, trialsOf.get(from) ?? [], measure),
      tally(plan, trialsOf.get(to) ?? [], measure),
    );

  const sections = plan.sections?.map((section): SectionResult => {
    const effect = (measure?: Measure) => ({
      removed: compare(`without:${section.id}`, "full", measure),
      alone: compare("none", `only:${section.id}`, measure),
    });
    const [overall, byCheck] = [effect(), checks.map((check) => effect(oneCheck(check)))];
    const cells = [overall, ...byCheck].flatMap(({ removed, alone }) => [removed, alone]);
    // A check that one question has says nothing of other questions, and a grid of such cells would raise false alarms.
    const isBroad = (cell: Difference): boolean => cell.questions > 1 || plan.suite.tests.length === 1;
    return {
      ...section,
      overall,
      byCheck,
      matters: cells.some((cell) => cell && cell.verdict !== "unclear" && isBroad(cell)),
    };
  });

  const compared = sections ? ["none", "full"] : plan.drift ? ids.toReversed() : ids;
  const measure = plan.drift && atRound(plan.drift.rounds);
  return {
    checks,
    variants: ids.map((id) => summarise(plan, id, trialsOf.get(id) ?? [], checks)),
    differences: compared.flatMap((from, index) =>
      compared.slice(index + 1).flatMap((to) => compare(from, to, measure) ?? []),
    ),
    sections,
  };
}

interface Side {
  plan: RunPlan;
  trials: readonly Trial[];
}

const NO_REPLIES: Tally = { passed: 0, judged: 0 };

/** Every variant of one run against every variant of another, over the questions that both asked. */
export function compareRuns(from: Side, to: Side): Difference[] {
  const questions = [...new Set(from.plan.suite.tests.map(({ question }) => question))];
  const columns = ({ plan, trials }: Side): [string, Tally[]][] =>
    plan.variants.flatMap(({ id, omit }, index): [string, Tally[]][] => {
      const own = tally(
        { ...plan, drift: undefined },
        trials.filter(({ variant }) => variant === index),
      );
      // A question that a suite asks twice counts once, with the replies of both.
      const pooled = new Map<string, Tally>();
      for (const [at, { question }] of plan.suite.tests.entries()) {
        const [before, { passed, judged }] = [pooled.get(question) ?? NO_REPLIES, own[at] ?? NO_REPLIES];
        pooled.set(question, { passed: before.passed + passed, judged: before.judged + judged });
      }
      const aligned = questions.map((question) => pooled.get(question) ?? NO_REPLIES);
      return omit ? [] : [[id, aligned]];
    });
  return columns(from).flatMap(([a, before]) =>
    columns(to).flatMap(([b, after]) => toDifference(a, b, before, after) ?? []),
  );
}
