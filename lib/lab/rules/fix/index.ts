import { parsePersona } from "@/lib/persona/format";
import type { FixPlan, Trial } from "../../run-types";
import { askAsWritten } from "../check";
import { OutOfCalls } from "../ledger";
import { isGain, type Pair, pairUp, total, untaught } from "../pairs";
import type { Attempt, FixEnding } from "../plan-types";
import { proposalFor } from "../propose";
import { toReading } from "../propose/reading";
import type { Sitting } from "../sitting";
import { standingOf } from "../standing";
import { callsFor, type Subject } from "../subjects";
import { sourceOf } from "../texts";
import { type Ground, harmIn, search } from "./search";
import { answerableIn, recital, splitTests, topUp } from "./tests";

const FEWEST_UNSEEN_REPLIES = 6;

export const proofSamples = (samples: number, tests: number): number =>
  Math.max(samples, Math.min(3, Math.ceil(FEWEST_UNSEEN_REPLIES / tests)));

/** The rule with the largest share of failing replies. */
function worstRule({ plan, subjects }: Sitting<FixPlan>, trials: readonly Trial[]): number | undefined {
  const standings = (plan.rule === undefined ? subjects.rules : [plan.rule]).map((rule) =>
    standingOf(plan, subjects, trials, rule),
  );
  const share = ({ with: { pass, fail } }: (typeof standings)[number]): number => fail / (pass + fail);
  return standings.filter(({ status }) => status === "breaks").sort((a, b) => share(b) - share(a))[0]?.rule;
}

/** Asks the unseen tests once, with new seeds on both sides, so that a failure that was bad luck is no gain. */
async function prove(
  sitting: Sitting<FixPlan>,
  ground: Ground,
  unseen: number[],
  { variant, taught }: Attempt,
): Promise<FixEnding> {
  const { subjects, plan } = sitting;
  const { rule } = ground.target;
  const samples = Array.from({ length: proofSamples(plan.samples, unseen.length) }, (_, at) => plan.samples + at);
  const [before, after] = [await sitting.ask(0, unseen, { samples }), await sitting.ask(variant, unseen, { samples })];
  const everyAfter = sitting.trials.filter((trial) => trial.variant === variant);
  const pairsOn = (subject: Subject): Pair[] =>
    subject === rule
      ? pairUp(subjects, rule, before, after)
      : untaught(pairUp(subjects, subject, [...ground.before, ...before], everyAfter), taught);
  const proof = {
    variant,
    unseen: total(pairsOn(rule)),
    others: subjects.all.filter((other) => other !== rule).map((other) => ({ rule: other, ...total(pairsOn(other)) })),
    tokens: { before: await sitting.tokensOf(0), after: await sitting.tokensOf(variant) },
  };
  await sitting.update({ proof });
  if (harmIn(sitting, ground.answerable, pairsOn) !== undefined) return "harmful";
  const wasJudged = (subject: Subject): boolean => pairUp(subjects, subject, ground.before, ground.before).length > 0;
  if (subjects.all.some((subject) => wasJudged(subject) && pairsOn(subject).length === 0)) return "not-judged";
  return isGain(proof.unseen) ? "fixed" : "unproven";
}

async function mend(sitting: Sitting<FixPlan>): Promise<FixEnding> {
  const known = sitting.plan.split
    ? []
    : await askAsWritten(
        sitting,
        sitting.subjects.testsOf(...(sitting.plan.rule === undefined ? sitting.subjects.rules : [sitting.plan.rule])),
      );
  const rule = sitting.plan.split ? sitting.plan.rule : worstRule(sitting, known);
  const found = sitting.plan.rules[rule ?? -1];
  if (rule === undefined || !found)
    return known.some(({ status }) => status === "pass" || status === "fail") ? "not-broken" : "not-judged";
  const persona = parsePersona(sourceOf(sitting.plan));
  const target = { rule, reading: toReading(found, persona), proposal: proposalFor(found, persona) };
  sitting.taboo = recital(sitting.plan, target);

  const othersNow = (): number[] =>
    sitting.subjects.testsOf(...sitting.subjects.all).filter((question) => !sitting.subjects.tests(rule, question));
  if (!sitting.plan.split) {
    const suite = await topUp(sitting, target, [...known, ...(await askAsWritten(sitting, othersNow()))]);
    await sitting.update({ rule, suite, split: splitTests({ ...sitting.plan, suite }, rule, known) });
  }
  const { seen = [], unseen = [] } = sitting.plan.split ?? {};
  const others = othersNow();
  const before = await askAsWritten(sitting, [...seen, ...others]);
  if (unseen.length === 0) return "too-few";

  const reserve = 2 * callsFor(sitting.plan.suite, unseen) * proofSamples(sitting.plan.samples, unseen.length);
  const ground = { target, seen, others, before, reserve, answerable: await answerableIn(sitting, target) };
  const { best, isCutShort } = await search(sitting, ground);
  if (best) return prove(sitting, ground, unseen, best);
  if (isCutShort) return "budget";
  const { attempts } = sitting.plan;
  if (attempts.length > 0 && attempts.every(({ seen: { judged } }) => judged === 0)) return "not-judged";
  return attempts.some(({ seen: { before, after } }) => after > before) ? "harmful" : "no-gain";
}

export async function playFix(sitting: Sitting<FixPlan>): Promise<void> {
  await sitting.update({ attempts: [], proof: undefined, ending: undefined });
  const ending = await mend(sitting).catch((error: unknown) =>
    error instanceof OutOfCalls ? ("budget" as const) : Promise.reject(error),
  );
  await sitting.update({ ending });
}
