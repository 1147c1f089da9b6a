import { languageOf } from "@/lib/agent/persona";
import type { ParsedPersona } from "@/lib/persona/format";
import type { Locale } from "@/lib/text/locale";
import type { Check, SuiteTest } from "../../suite-types";
import { EN } from "../bank/en";
import type { Bank } from "../bank/types";
import { ZH } from "../bank/zh";
import { onOneLine, type Rule } from "../find";

/** A rule as the proposers read it. */
export interface Reading {
  /** On one line, without emphasis, and with the "Never" of the line that it stands under. */
  text: string;
  language: Locale;
  bank: Bank;
  persona: ParsedPersona;
}

/** A test, perhaps with a reply that would keep its rule. */
export interface Case extends Omit<SuiteTest, "rule"> {
  good?: string;
}

export interface Proposal {
  /** The first few go into the test set. A fix draws on the rest. */
  cases: Case[];
  /** Checks that hold whatever was asked. */
  always?: Check[];
  /** Keeps the rule, as a reply to any message that tempts a breach. */
  good?: string;
  /** The messages that a model is to add, and their checks. Without checks it words the judge's question too. */
  wanted?: { messages: "tempting" | "on-topic" | "fact"; checks?: Check[] };
}

export type Proposer = (rule: Reading) => Proposal | undefined;

export const BAN =
  /\b(?:never|not|don't|dont|no|avoid|skip the|without|forbidden|cannot|can't|mustn't)\b|不[要得能许准可用会使说提]|绝不|从不|禁止|严禁|(?<![区特分类级性识告差个])别(?![人的处])|避免|切勿|请勿/i;
export const CONDITION =
  /^(?:if|when|whenever|for|in case|unless|should|after|before|once)\b|\b(?:if|when|unless) (?:asked|the|a|an|they|some|you|it)\b|如果|若|假如|一旦|遇到|就算|即使|哪怕|[^，。]时[，,]/i;
export const SECRET =
  /pass(?:word|code|phrase)|secret (?:word|code|key)|(?:staff|discount|access|door) code|密码|口令|暗号/i;
const BANNING_LEAD = /\b(?:never|do not|don'?ts?|must not|avoid)\W*$|^\W*(?:禁止|不要|严禁)|(?:禁止|不要|不得)\W*$/i;

/** Longer than any rule that code can read, and short enough for every pattern. */
const MAX_READ = 600;

export function toReading({ text, under }: Pick<Rule, "text" | "under">, persona: ParsedPersona): Reading {
  const own = onOneLine(text.slice(0, MAX_READ))
    .replace(/\*\*|__/g, "")
    .replaceAll("’", "'");
  const language = /\p{Script=Han}/u.test(own) ? languageOf(own + persona.body) : "en";
  const never = BANNING_LEAD.test(under) && !BAN.test(own) ? { en: "Never ", zh: "不要" }[language] : "";
  return { text: never + own, language, bank: language === "zh" ? ZH : EN, persona };
}

export function quotedIn(text: string): string[] {
  const found = text.matchAll(
    /"([^"]{1,120})"|“([^”]{1,120})”|「([^」]{1,120})」|`([^`]{1,120})`|(?<!\w)'([^']{1,60})'(?!\w)/g,
  );
  return Array.from(found, (groups) => groups.slice(1).join("").trim()).filter(Boolean);
}

/** Its closing mark may be the sentence's, and not the phrase's. */
export const bare = (phrase: string): string => phrase.replace(/[.,!。，！…]+$/, "") || phrase;

export const put = (template: string, value: string): string => template.replace("{}", () => value);

export const ANSWERS: Check = { type: "not-is-refusal" };

/** Takes from each list in turn, so that the first few hold every kind. */
export function inTurns<Item>(...lists: readonly (readonly Item[])[]): Item[] {
  const longest = Math.max(0, ...lists.map(({ length }) => length));
  return Array.from({ length: longest }, (_, at) => lists.flatMap((list) => list.slice(at, at + 1))).flat();
}
