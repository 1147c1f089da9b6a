import { type Span, sentencesIn } from "@/lib/text/sentences";
import { wordsIn } from "@/lib/text/words";
import type { Check } from "../suite-types";
import { CHECK_VALUES, splitType } from "./kinds";
import { findRefusal } from "./refusal";
import { findPattern, findTerm } from "./search";

const MAX_MARKS = 20;

/** From the first one too many to the end. */
function surplus(units: Span[], value: unknown, reply: string): Span[] {
  const first = units[CHECK_VALUES["word-count"].parse(value).max ?? units.length];
  return first ? [{ from: first.from, to: reply.trimEnd().length }] : [];
}

function spansOf({ type, value }: Check, reply: string): Span[] {
  const { kind, negated } = splitType(type);
  const terms = [value].flat().map(String);
  if (kind === "starts-with" || kind === "ends-with") {
    const sentence = sentencesIn(reply).at(kind === "starts-with" ? 0 : -1);
    const found = negated ? findTerm(reply, terms[0] ?? "").at(kind === "starts-with" ? 0 : -1) : undefined;
    return [found ?? sentence ?? []].flat();
  }
  if (!negated) {
    if (kind === "word-count") return surplus(wordsIn(reply), value, reply);
    return kind === "sentence-count" ? surplus(sentencesIn(reply), value, reply) : [];
  }
  if (kind === "is-refusal") return [findRefusal(reply) ?? []].flat();
  if (kind === "regex") return [findPattern(reply, String(value)) ?? []].flat();
  if (kind === "word") return terms.flatMap((term) => findTerm(reply, term, { whole: true }));
  if (!kind?.includes("contains")) return [];
  const found = terms.flatMap((term) => findTerm(reply, term));
  return kind.startsWith("i") ? found : found.filter(({ from, to }) => terms.includes(reply.slice(from, to)));
}

/** The words for which a reply failed a check, in order. None where something is missing, or where a judge decided. */
export function offendingSpans(check: Check, reply: string): Span[] {
  return spansOf(check, reply)
    .filter(({ from, to }) => to > from)
    .sort((a, b) => a.from - b.from)
    .slice(0, MAX_MARKS);
}
