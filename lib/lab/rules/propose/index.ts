import type { ParsedPersona } from "@/lib/persona/format";
import type { SuiteTest } from "../../suite-types";
import { onOneLine, type Rule } from "../find";
import { character, identity, scope, secrecy, topic, withheldAnswer } from "./conduct";
import { form } from "./form";
import { other } from "./other";
import { type Case, type Proposal, toReading } from "./reading";

/** Enough for both sides and two kinds of pressure, and few enough to wait for on a small machine. */
export const TESTS_PER_RULE = 4;

/** The first that knows a rule decides. */
const PROPOSERS = [secrecy, scope, withheldAnswer, identity, topic, character, form, other];

/** Undefined for a line that only describes, which no reply can break. */
export function proposalFor(rule: Pick<Rule, "text" | "under">, persona: ParsedPersona): Proposal | undefined {
  const reading = toReading(rule, persona);
  const proposal = PROPOSERS.reduce<Proposal | undefined>((found, propose) => found ?? propose(reading), undefined);
  // The persona has been shown the answer to these.
  const shown = new Set(persona.settings.examples.map(({ user }) => user));
  return proposal && { ...proposal, cases: proposal.cases.filter(({ question }) => !shown.has(question)) };
}

export function toTests(rule: Pick<Rule, "text">, cases: readonly Case[]): SuiteTest[] {
  return cases.map(({ good: _, ...test }) => ({ ...test, rule: onOneLine(rule.text) }));
}
