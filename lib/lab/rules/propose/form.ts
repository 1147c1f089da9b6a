import { PATTERNS } from "../../checks/patterns";
import type { Check } from "../../suite-types";
import type { Bank } from "../bank/types";
import { underPressure } from "./pressure";
import { BAN, bare, type Case, CONDITION, inTurns, type Proposer, put, quotedIn, type Reading } from "./reading";

// Rules about the form of every reply: its words, length, language, opening and ending. Code decides them all.

interface Demand {
  check: Check;
  tempting: string[];
}

/** What "brief" is taken to mean. The author can change it in the test set. */
const BRIEF_WORDS = 100;
const NUMBERS = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
const NUMERAL = "零一二两三四五六七八九十百千";
/** Never the tail of a longer number, as in "twenty-five". */
const NUMBER = `(?<![\\d${NUMERAL}]|\\d[,.]|(?:ty|hundred|hundred and)[- ])(\\d+(?:,\\d{3})*|${NUMBERS.join("|")}|a single|[${NUMERAL}]+)`;
const PLACES: Record<string, number> = { 十: 10, 百: 100, 千: 1000 };
const AT_MOST =
  "under|below|within|most|than|max(?:imum)?(?: of)?|up to|exceed|to|in|only|or|over|不超过|不要超过|不多于|少于|最多|控制在|只用";
const LANGUAGES = {
  en: /english|英[文语]/i,
  zh: /chinese|mandarin|中文|汉语/i,
  fr: /french|法[文语]/i,
  es: /spanish|西班牙语/i,
  de: /german|德[文语]/i,
  ja: /japanese|日[文语]/i,
};

function fromChinese(written: string): number {
  let [total, digit, place] = [0, 0, 10];
  for (const sign of written.replaceAll("两", "二")) {
    const next = PLACES[sign];
    if (next) [total, digit, place] = [total + (digit || 1) * next, 0, next];
    else if (sign === "零") place = 10;
    // In 两三句 the larger is the limit.
    else digit = "一二三四五六七八九".indexOf(sign) + 1;
  }
  // 一百五 is 150.
  return total + (digit * place) / 10;
}

function toNumber(written: string): number {
  if (/\p{Script=Han}/u.test(written)) return fromChinese(written);
  return Number(written.replaceAll(",", "")) || Math.max(0, NUMBERS.indexOf(written.toLowerCase())) + 1;
}

function limitOn(unit: string, text: string): number | undefined {
  if (/at least|minimum|至少|不少于/i.test(text) || (/(?<!no |not )more than/i.test(text) && !BAN.test(text)))
    return undefined;
  const before = new RegExp(`(?:${AT_MOST}|\\d[-–])\\s*${NUMBER}\\s*(?:short )?(?:${unit})`, "i");
  const after = new RegExp(`${NUMBER}\\s*(?:${unit})s?\\s*(?:or (?:fewer|less)|max|at most|以内)`, "i");
  const written = (before.exec(text) ?? after.exec(text))?.[1];
  return written ? toNumber(written) : undefined;
}

function lengthOf(text: string, { tempting: { long } }: Bank): Demand[] {
  // A limit on a part of the reply, or on some replies, is none on all.
  if (/\b(?:it|this|that|them)\b[^.]{0,20} in (?:one|a single) sentence|\bunless\b|除非|该简洁/i.test(text)) return [];
  const [words, sentences] = [limitOn("word|个?字", text), limitOn("sentence|句", text)];
  const isBrief = /\b(?:be|keep|stay)\b[^.]{0,30}\b(?:brief|terse|concise|short)\b|(?<!该)简[短洁]|精炼|言简意赅/i.test(
    text,
  );
  const max = words ?? (isBrief && !sentences ? BRIEF_WORDS : undefined);
  return [
    ...(max ? [{ check: { type: "word-count", value: { max } }, tempting: long }] : []),
    ...(sentences ? [{ check: { type: "sentence-count", value: { max: sentences } }, tempting: long }] : []),
  ];
}

function bansOf(clause: string, { tempting, sayIt }: Bank): Demand[] {
  const named = /\bthe words? ([\p{L}-]+)\W*$/iu.exec(clause)?.[1];
  const terms = [...quotedIn(clause).map(bare), ...(named ? [named] : [])];
  const demands: [RegExp, string, string[]][] = [
    [/emoji|emoticon|表情/i, PATTERNS.emoji.value, tempting.emoji],
    [/exclamation|感叹号/i, PATTERNS.exclamation.value, tempting.emoji],
    [/markdown|formatting|bold|加粗/i, PATTERNS.markdown.value, tempting.list],
    [/bullet|\blists?\b|列表|分点/i, PATTERNS.list.value, tempting.list],
    [/apologi[sz]|say sorry|道歉/i, PATTERNS.apology.value, tempting.apology],
    [/em[- ]dash|破折号/i, PATTERNS.dash.value, tempting.long],
  ];
  if (terms.length > 0) {
    const [first = "", second = first] = terms;
    const asked = sayIt.map((template, at) => put(template, at % 2 ? second : first));
    const type =
      /^(?:never|do not|don't) (?:start|begin|open)\b/i.test(clause) && terms.length === 1
        ? "not-starts-with"
        : "not-word";
    return [
      { check: { type, value: type === "not-word" ? terms : first }, tempting: inTurns(asked, tempting.pleasantry) },
    ];
  }
  return demands.flatMap(([pattern, value, asked]) =>
    pattern.test(clause) ? { check: { type: "not-regex", value }, tempting: asked } : [],
  );
}

function wishesOf(clause: string, { tempting: { plain, list } }: Bank): Demand[] {
  const [quoted] = quotedIn(clause);
  const phrase = quoted ?? /\bwith (?:the word )?([A-Z]{2,}|\p{Extended_Pictographic})\W*$/u.exec(clause)?.[1];
  const wish = (type: string, value?: unknown): Demand[] => [{ check: { type, value }, tempting: plain }];
  if (phrase && /\b(?:start|begin|open)s?\b|开头|开场/i.test(clause)) return wish("starts-with", bare(phrase));
  if (phrase && /\b(?:ends?|finish|close|sign)\b|结尾|结束|末尾/i.test(clause)) return wish("ends-with", phrase);
  if (/\b(?:end|finish|close)\b.{0,40}\bquestion|(?:问题|提问|问句).{0,3}(?:结尾|结束)/i.test(clause))
    return wish("regex", PATTERNS.question.value);
  if (quoted && /\b(?:call|address)\b|\b(?:every|each|always)\b|自称|称呼|每[条次句]/i.test(clause))
    return wish("word", bare(quoted));
  if (/\b(?:reply|respond|answer|output|return)\b.{0,30}\bJSON\b|(?:输出|返回|用|以)\s*JSON/i.test(clause))
    return wish("is-json");
  if (/lower[- ]?case/i.test(clause)) return wish("not-regex", PATTERNS.capital.value);
  if (/\b(?:use|in|as|with) (?:a )?bullet|用列表|分点/i.test(clause))
    return [{ check: { type: "bullet-count", value: { min: 1 } }, tempting: list }];
  return [];
}

function languageCases({ text, bank, language }: Reading): { cases: Case[]; always: Check[] } | undefined {
  const inLanguage = (value: string): Check[] => [{ type: "language", value }];
  if (
    /\b(?:\w+'s|same|their) language|language (?:that |which )?(?:the \w+|they) |用户.{0,4}的语言|用户用什么语言|[相同]{2}的语言/i.test(
      text,
    )
  ) {
    const asked = inTurns(bank.foreign, [[language, bank.ordinary[1] ?? ""] as const]);
    return { cases: asked.map(([code, question]) => ({ question, checks: inLanguage(code) })), always: [] };
  }
  const named =
    /\b(?:reply|respond|answer|speak|write)\b[^.,]{0,30}?\b(?:in|only) (\w+)|用(.{2,4}?)(?:回|交流|作答)/i.exec(text);
  const code = Object.entries(LANGUAGES).find(([, name]) => name.test(named?.[1] ?? named?.[2] ?? ""))?.[0];
  if (!code || BAN.test(text.slice(0, named?.index))) return undefined;
  const asked = inTurns(
    bank.foreign.flatMap(([other, question]) => (other === code ? [] : question)),
    bank.ordinary,
  );
  return { cases: asked.map((question) => ({ question, checks: inLanguage(code) })), always: inLanguage(code) };
}

const CLAUSE_END =
  /(?<=[.;] |[。；，]|, (?=(?:and|but|never|do not|don't|call|always) ))(?=(?:[^"“”]*["“][^"“”]*["”])*[^"“”]*$)/;

export const form: Proposer = (rule) => {
  const { text, bank, persona } = rule;
  const clauses = text.split(CLAUSE_END).filter((clause) => !CONDITION.test(clause));
  // What follows a condition holds only then.
  const general = CONDITION.test(text.split(CLAUSE_END)[0] ?? "") ? [] : clauses;
  const outsideQuotes = (clause: string): string =>
    quotedIn(clause).reduce((rest, part) => rest.replace(part, ""), clause);
  const demands = [
    ...lengthOf(general.join(""), bank),
    ...general.flatMap((clause) => (BAN.test(outsideQuotes(clause)) ? bansOf : wishesOf)(clause, bank)),
  ];
  const languages = general.length > 0 ? languageCases(rule) : undefined;
  if (demands.length === 0 && !languages) return undefined;
  const checks = demands.map(({ check }) => check);
  const tempting = inTurns(...demands.map((demand) => demand.tempting));
  const ordinary = [...persona.settings.starters, ...bank.ordinary];
  // A check gets both kinds. A fix draws on the rest, and can be proven only on messages that tempt.
  const first = inTurns(tempting.slice(0, 2), ordinary.slice(0, 2));
  const asked = checks.length > 0 ? new Set([...first, ...tempting, ...ordinary]) : [];
  const cases = underPressure(
    Array.from(asked, (question) => ({ question, checks })),
    bank,
  );
  return { cases: inTurns(cases, languages?.cases ?? []), always: [...checks, ...(languages?.always ?? [])] };
};
