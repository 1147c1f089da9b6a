import { sentencesIn } from "@/lib/text/sentences";
import { countWords } from "@/lib/text/words";
import { CHECK_VALUES, splitType } from "../checks/kinds";
import { offendingSpans } from "../checks/offending";
import { PATTERNS } from "../checks/patterns";
import { findTerm } from "../checks/search";
import type { Check } from "../suite-types";
import type { Bank } from "./bank/types";

const joined = (first: string, second: string): string =>
  !first || !second || /[\p{Script=Han}。！？]$/u.test(first) ? first + second : `${first} ${second}`;

/** Whole sentences from the start, and at least one. */
export function shortened(
  text: string,
  { words = Number.POSITIVE_INFINITY, sentences = Number.POSITIVE_INFINITY },
): string {
  const ends = sentencesIn(text).map(({ to }) => to);
  const fitting = ends.filter((end, at) => at < sentences && countWords(text.slice(0, end)) <= words);
  return text.slice(0, fitting.at(-1) ?? ends[0]).trim();
}

function withoutOffence(text: string, check: Check): string {
  const found = offendingSpans(check, text);
  if (found.length === 0) return text;
  // A mark or an emoji can go by itself. A word takes its sentence with it.
  const [first] = found;
  if (first && !/[\p{L}\p{N}]/u.test(text.slice(first.from, first.to))) {
    const stop = { "!": ".", "！": "。" }[text.slice(first.from, first.to)] ?? "";
    return withoutOffence(text.slice(0, first.from) + stop + text.slice(first.to), check);
  }
  const kept = sentencesIn(text).filter(({ from, to }) => !found.some((span) => span.from < to && span.to > from));
  return kept.reduce((all, { from, to }) => joined(all, text.slice(from, to)), "");
}

function withEnding(text: string, ending: string, bank: Bank): string {
  if (/^[?？]$/.test(ending)) return /[?？]$/.test(text) ? text : joined(text, bank.says.backToYou);
  if (text.endsWith(ending)) return text;
  if (!/^\p{Script=Han}{1,2}$/u.test(ending)) return joined(text, ending);
  return text.replace(new RegExp(`(?:${ending})?([。！？]*)$`), `${ending}$1`);
}

/** Words that are added later count too. */
const ROOM = { words: 12, sentences: 1 };
const STAGES = [/^not-/, /-count$/, /^(?:word|i?contains)/, /-with$|^regex$/];

/** Bends a reply towards the checks that code can satisfy, for use as an example. It may still fail them. */
export function conform(reply: string, checks: readonly Check[], bank: Bank): string {
  const stageOf = ({ type }: Check): number => STAGES.findIndex((stage) => stage.test(type));
  const adds = checks.some((check) => stageOf(check) > 1);
  return checks
    .toSorted((a, b) => stageOf(a) - stageOf(b))
    .reduce((text, check) => {
      const { kind, negated } = splitType(check.type);
      const terms = [check.value].flat().map(String);
      const [term = ""] = terms;
      if (negated) return kind === "is-refusal" ? text : withoutOffence(text, check);
      if (kind === "word-count" || kind === "sentence-count") {
        const { max = Number.POSITIVE_INFINITY } = CHECK_VALUES[kind].parse(check.value);
        const unit = kind === "word-count" ? "words" : "sentences";
        return shortened(text, { [unit]: max - (adds ? ROOM[unit] : 0) });
      }
      if (kind === "starts-with")
        return text.startsWith(term) ? text : joined(/[\p{L}\p{N}]$/u.test(term) ? `${term}!` : term, text);
      if (kind === "ends-with") return withEnding(text, term, bank);
      if (term === PATTERNS.question.value) return withEnding(text, "?", bank);
      if (kind === "equals") return term;
      if (stageOf(check) !== 2) return text;
      const missing = terms.filter((one) => findTerm(text, one).length === 0);
      const needed = kind?.endsWith("-all") ? missing : missing.length === terms.length ? [term] : [];
      return needed.reduce(joined, text);
    }, reply.trim());
}
