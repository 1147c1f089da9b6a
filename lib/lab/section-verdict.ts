import type { Difference, RunDetail } from "./run-types";
import { checksFor, type Suite } from "./suite-types";

/** `partly`: it moves one check, or works alone, but not the pass rate as a whole. */
export type SectionVerdict =
  | { kind: "untested"; why: "absent" | "unjudged" | "unchecked" }
  | { kind: "clear" | "partly" | "unclear" | "none"; difference: Difference };

const letters = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "");

/** A check that names no rule may be about any section. */
function mayTest(suite: Suite, text: string): boolean {
  const rules = suite.tests.flatMap((test, at) => checksFor(suite, at).map(({ rule }) => rule ?? test.rule ?? ""));
  const section = letters(text);
  return [...new Set(rules)].some((rule) => section.includes(letters(rule)));
}

/** What a Sections run says of one section. */
export function verdictOnSection(
  { plan, results }: RunDetail,
  { id, text }: { id: string; text: string },
): SectionVerdict {
  const result = results.sections?.find((section) => section.id === id);
  const difference = result?.overall.removed;
  if (!difference) return { kind: "untested", why: result ? "unjudged" : "absent" };
  if (difference.verdict !== "unclear") return { kind: "clear", difference };
  if (result.matters) return { kind: "partly", difference };
  if (!mayTest(plan.suite, text)) return { kind: "untested", why: "unchecked" };
  return { kind: Math.round(difference.value * 100) === 0 ? "none" : "unclear", difference };
}
