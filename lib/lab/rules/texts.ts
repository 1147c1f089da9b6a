import type { RequestEvent } from "@/lib/agent/events";
import { sum } from "@/lib/prompt/trim";
import type { RulePlan, Variant } from "../run-types";
import { withoutRule } from "./find";
import type { Splice } from "./plan-types";

// The texts of the persona that a run by rule asks. Pure, and run by the pages too.

export function spliceBetween(before: string, after: string): Splice {
  const shorter = Math.min(before.length, after.length);
  let from = 0;
  while (from < shorter && before[from] === after[from]) from++;
  let tail = 0;
  while (tail < shorter - from && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  return { from, to: before.length - tail, insert: after.slice(from, after.length - tail) };
}

/** The persona as it was given, and its model. */
export function subjectOf({ variants: [first] }: RulePlan): Variant & { persona: NonNullable<Variant["persona"]> } {
  if (!first?.persona) throw new Error("a run by rule begins with its persona");
  return { ...first, persona: first.persona };
}

export function sourceOf(plan: RulePlan, variant = 0): string {
  const { source } = subjectOf(plan).persona;
  const change = plan.variants[variant]?.change;
  return change ? source.slice(0, change.from) + change.insert + source.slice(change.to) : source;
}

/** `spans` are those of rules in `source`. */
export function withoutRules(source: string, spans: readonly { from: number; to: number }[]): string {
  return spans.toSorted((a, b) => b.from - a.from).reduce(withoutRule, source);
}

/** What a persona adds to every request. */
export function costOf({ tokens, sections }: RequestEvent): number {
  return tokens.system + sum(sections.flatMap((section) => (section.stability === "turn" ? section.tokens : [])));
}
