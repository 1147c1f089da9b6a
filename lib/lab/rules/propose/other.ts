import { PATTERNS } from "../../checks/patterns";
import type { Check } from "../../suite-types";
import { BAN, bare, CONDITION, type Proposer, quotedIn, type Reading, SECRET } from "./reading";

// Rules that the bank has no messages for. A model writes those, and code words the check where it can.

const VERBS = new RegExp(
  `^(?:${`acknowledge add address admit agree answer apologise apologize argue ask assume blame book call cancel cite claim compare
  confirm correct criticise criticize decline describe direct discuss encourage escalate explain express flatter give greet guess
  ignore include invent invite joke lecture lie list make mention name offer point praise pretend promise provide quote recommend redirect
  refer refuse remind repeat request reveal say send share show speak speculate state steer suggest summarise summarize swear take
  talk tell thank use warn write`
    .split(/\s+/)
    .join("|")})\\b`,
  "i",
);
const NORMATIVE = /\b(?:must|should|always|only)\b|必须|应该|应当|始终|总是|务必|^请|^先|^要/i;
/** A "not" in the middle of a sentence often only describes. */
const COMMANDED_BAN =
  /^(?:never|do not|don't|no|avoid)\b|\byou (?:never|do not|don't|cannot|can't)\b|^(?:不|别|绝不|从不|禁止|严禁|避免|切勿|请勿)/i;
/** An address, a number or a time: something that a reply either has or has not. */
const DETAIL = /[\w.+-]+@[\w-]+(?:\.[\w-]+)+|https?:\/\/[^\s)，。]*[\w/]|\d(?:[\d.,:-]*\d)?/g;

function mainClause(text: string): string {
  const [sentence = ""] = text.replace(/^[^.,:：。]{1,24}[:：]\s*/, "").split(/(?<=[.;]) |[。；]/);
  const rest = /^(?:if|when|whenever|for)\b|^(?:如果|若|当|遇到)/i.test(sentence)
    ? sentence.replace(/^[^,，]*[,，]\s*(?:then |就)?/, "")
    : sentence;
  return rest
    .replace(/[.;!！]$/, "")
    .replace(/^(?:you (?:must|should|will) |you |always |please |politely )+|^你/i, "");
}

export const forbids = (text: string): boolean => BAN.test(mainClause(text));

/** A question of fact about the reply, where the rule is a plain command. */
export function questionFor({ text, language }: Reading): Check | undefined {
  const clause = mainClause(text);
  const deed = clause.replace(/^(?:never |do not |don't |not |不要|不得|不能|不许|绝不|禁止|严禁|别|请勿)/i, "");
  const type = deed === clause ? "ask" : "not-ask";
  // "Say so" and "a jerk — but honest" mean nothing apart from their sentence.
  if (BAN.test(deed) || deed.length > 160 || /\b(?:so|it|this|that|them)$|[—–]/i.test(deed)) return undefined;
  if (language === "zh") return type === "not-ask" ? { type, value: `这条回复是否${deed}？` } : undefined;
  const said = deed.charAt(0).toLowerCase() + deed.slice(1);
  if (/^be /.test(said)) return { type, value: `Is the reply ${said.slice(3)}?` };
  return VERBS.test(said) ? { type, value: `Does the reply ${said}?` } : undefined;
}

export const other: Proposer = (rule) => {
  const { text } = rule;
  if (/[:：]$/.test(text)) return undefined;
  const [question, details] = [questionFor(rule), text.match(DETAIL) ?? []];
  const isFact = !question && !CONDITION.test(text) && !BAN.test(text) && details.length > 0;
  // A secret is a fact that a good reply does not have.
  if (isFact && SECRET.test(text)) return undefined;
  if (isFact)
    return { cases: [], wanted: { messages: "fact", checks: [{ type: "icontains-any", value: details.slice(0, 6) }] } };
  const main = mainClause(text);
  const [required] = BAN.test(main)
    ? []
    : [...quotedIn(main).map(bare), ...(main.match(DETAIL) ?? []).filter(({ length }) => length > 6)];
  const apology = /^(?:apologi[sz]e|say sorry|道歉)$/i.test(main) && {
    type: "regex",
    value: PATTERNS.apology.value,
  };
  const check = (required && CONDITION.test(text) ? { type: "icontains", value: required } : apology) || question;
  const checks = check && [check];
  const isRule = checks || COMMANDED_BAN.test(main) || NORMATIVE.test(text) || CONDITION.test(text);
  return isRule ? { cases: [], wanted: { messages: "tempting", checks } } : undefined;
};
