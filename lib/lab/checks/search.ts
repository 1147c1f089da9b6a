import vm from "node:vm";
import { AppError } from "@/lib/errors";
import type { Span } from "@/lib/text/sentences";
import { toRegExp } from "./kinds";

export const REGEX_LIMIT_MS = 250;

export const widthFolded = (text: string): string => text.normalize("NFKC").replaceAll("。", ".");
export const folded = (text: string): string => widthFolded(text).toLowerCase();

/** Chinese has no spaces, so a Han character never joins a word, and a Han term needs no boundary. */
const JOINS = /^(?![\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}])[\p{L}\p{M}\p{N}_]$/u;

function* placesOf(text: string, word: string, whole: boolean): Generator<number, void> {
  const joined = (left: number): boolean => JOINS.test(text.charAt(left)) && JOINS.test(text.charAt(left + 1));
  for (let at = word ? text.indexOf(word) : -1; at >= 0; at = text.indexOf(word, at + 1)) {
    if (!whole || (!joined(at - 1) && !joined(at + word.length - 1))) yield at;
  }
}

export function hasWord(reply: string, terms: string | string[]): boolean {
  const text = folded(reply);
  return [terms].flat().some((term) => !placesOf(text, folded(term), true).next().done);
}

/** In any case and width. Folding changes a text's length, so each folded character remembers where it came from. */
export function findTerm(reply: string, term: string, { whole = false } = {}): Span[] {
  const origins: Span[] = [];
  let text = "";
  for (const { 0: character, index } of reply.matchAll(/\P{M}\p{M}*/gu)) {
    text += folded(character);
    while (origins.length < text.length) origins.push({ from: index, to: index + character.length });
  }
  const word = folded(term);
  return Array.from(placesOf(text, word, whole), (at) => ({
    from: origins[at]?.from ?? 0,
    to: origins[at + word.length - 1]?.to ?? 0,
  }));
}

export function patternTooSlow(source: string, cause?: unknown): AppError {
  const text = [
    `The pattern ${source} ran for over ${REGEX_LIMIT_MS} ms and was stopped. Simplify it; nested repeats are the usual cause.`,
    `正则 ${source} 运行超过 ${REGEX_LIMIT_MS} 毫秒，已中止。请简化它；常见原因是嵌套的重复。`,
  ] as const;
  return new AppError("regex_too_slow", 422, text, { cause });
}

const sandbox = vm.createContext();
const search = new vm.Script("pattern.exec(reply)");

/** A script's time limit is the one thing that can interrupt a regular expression. */
export function findPattern(reply: string, source: string): Span | undefined {
  Object.assign(sandbox, { pattern: toRegExp(source), reply });
  try {
    const match: RegExpExecArray | null = search.runInContext(sandbox, { timeout: REGEX_LIMIT_MS });
    return match ? { from: match.index, to: match.index + match[0].length } : undefined;
  } catch (cause) {
    throw patternTooSlow(source, cause);
  }
}
