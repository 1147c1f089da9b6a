import { estimateTokens } from "@/lib/prompt/tokens";
import { sum } from "@/lib/prompt/trim";
import { exampleCalls, requireModest } from "../estimate";
import type { RulePlan } from "../run-types";
import { messagesOf } from "../suite-types";
import { proofSamples } from "./fix";
import { MOST_REPAIRS, MOST_VETTED } from "./fix/search";
import { WANTED_TESTS } from "./fix/tests";
import { callsFor, Subjects } from "./subjects";
import { WRITTEN_TESTS } from "./written-tests";

const EDITS = 6;
/** A model writes for a fix, and for its examples. */
const WRITING = 8;
/** A shortening can pay for this many cuts that have to be tried on every test, and for more with what it saves. */
const CUTS_TRIED_ON_ALL = 3;
const TYPICAL_REPLY_TOKENS = 100;

function fixCalls({ suite, samples }: RulePlan, subjects: Subjects, rule: number): number {
  const own = subjects.testsOf(rule);
  const each = callsFor(suite, own) / (own.length || 1);
  const half = Math.ceil(Math.max(own.length, WANTED_TESTS) / 2);
  const others = callsFor(suite, subjects.testsOf(...subjects.all)) - callsFor(suite, own) + 4;
  const searching = (2 + EDITS + MOST_REPAIRS) * half * each + (1 + MOST_VETTED) * others;
  return Math.ceil(samples * searching + 2 * half * each * proofSamples(samples, half) + WRITING);
}

/** The most that a run can need. It needs fewer for every rule that breaks, and every reply that is known. */
function mostCalls(plan: RulePlan): number {
  const { suite, samples } = plan;
  const subjects = new Subjects(plan);
  const callsOn = (...rules: (number | null)[]): number => samples * callsFor(suite, subjects.testsOf(...rules));
  const withoutEach = sum(subjects.rules.map((rule) => callsOn(rule)));
  if (plan.experiment === "check")
    return (
      callsOn(...subjects.rules) + withoutEach + plan.unwritten.length * (2 + 2 * 2 * samples * WRITTEN_TESTS.tempting)
    );
  if (plan.experiment === "fix")
    return Math.max(
      ...(plan.rule === undefined ? subjects.rules : [plan.rule]).map((rule) => fixCalls(plan, subjects, rule)),
    );
  return 2 * withoutEach + callsOn(...subjects.all) * (2 + Math.min(subjects.rules.length, CUTS_TRIED_ON_ALL));
}

/** `pinned` is what the persona adds to each request. */
export function estimateOf(plan: RulePlan, pinned: number, budget?: number): RulePlan["estimate"] {
  const { suite, sampling } = plan;
  const calls = budget ?? mostCalls(plan) + exampleCalls(suite).length;
  requireModest(calls);
  const asked =
    sum(suite.tests.flatMap(messagesOf).map(({ content }) => estimateTokens(content))) / (suite.tests.length || 1);
  const reply = Math.min(sampling.max_tokens ?? TYPICAL_REPLY_TOKENS, TYPICAL_REPLY_TOKENS);
  return { calls, promptTokens: Math.round(calls * (pinned + asked)), replyTokens: calls * reply };
}
