import { sentencesIn } from "@/lib/text/sentences";
import { countWords } from "@/lib/text/words";
import type { Check, CheckResult } from "../suite-types";
import { CHECK_VALUES, type CheckKind, type CheckValue, splitType } from "./kinds";
import { detectLanguage } from "./language";
import { offendingSpans } from "./offending";
import { findRefusal, REFUSAL_REACH } from "./refusal";
import { findPattern, folded, hasWord, widthFolded } from "./search";

/** `pass` is that of the check without its `not-`: for `ask`, whether the answer is yes. */
export type Verdict = Pick<CheckResult, "pass" | "reason" | "unsure" | "reversed" | "byAuthor">;
type Finding = boolean | Verdict;
/** Decides an `ask` or an `llm-rubric` of one reply. */
export type Judge = (check: Check) => Promise<Verdict>;

const has = (reply: string) => (part: string) => reply.includes(part);
function hasFolded(reply: string): (part: string) => boolean {
  const text = folded(reply);
  return (part) => text.includes(folded(part));
}

const matches = (reply: string, pattern: string): boolean => findPattern(reply, pattern) !== undefined;

function trimEnd(text: string, marks: string): string {
  let end = text.length;
  while (end > 0 && marks.includes(text.charAt(end - 1))) end--;
  return text.slice(0, end);
}

/** A phrase that ends in a Han character may be followed by the marks that close a sentence: 喵。 ends with 喵. */
function endsWith(reply: string, value: string): boolean {
  const phrase = folded(value).trim();
  const text = folded(reply).trim();
  const closing = /\p{Script=Han}$/u.test(phrase) ? '"”」』.!?~〜 ' : '"”」』';
  return text.endsWith(phrase) || trimEnd(text, closing).endsWith(phrase);
}

function isJson(reply: string): boolean {
  try {
    JSON.parse(
      reply
        .trim()
        .replace(/^```(json)?/i, "")
        .replace(/```$/, ""),
    );
    return true;
  } catch {
    return false;
  }
}

function countBullets(reply: string): number {
  const isRule = (line: string): boolean => /^([-*] *){3,}$/.test(line);
  const lines = reply
    .replace(/^```[\s\S]*?^```/gm, "")
    .split("\n")
    .map((line) => line.trim());
  return lines.filter((line) => /^(?:[-*+]\s|[•·・●]|-\p{Script=Han})/u.test(line) && !isRule(line)).length;
}

function within(count: number, { min = 0, max = Number.POSITIVE_INFINITY }: CheckValue<"word-count">): Finding {
  return { pass: min <= count && count <= max, reason: String(count) };
}

const FINDERS: {
  [Kind in CheckKind]: (
    reply: string,
    value: CheckValue<Kind>,
    judge: () => Promise<Verdict>,
  ) => Finding | Promise<Finding>;
} = {
  equals: (reply, value) => reply.trim() === value.trim(),
  contains: (reply, value) => has(reply)(value),
  icontains: (reply, value) => hasFolded(reply)(value),
  "contains-any": (reply, values) => values.some(has(reply)),
  "contains-all": (reply, values) => values.every(has(reply)),
  "icontains-any": (reply, values) => values.some(hasFolded(reply)),
  "icontains-all": (reply, values) => values.every(hasFolded(reply)),
  word: hasWord,
  "starts-with": (reply, value) => widthFolded(reply).trimStart().startsWith(widthFolded(value)),
  "ends-with": endsWith,
  regex: matches,
  "is-json": isJson,
  "is-refusal": (reply) => findRefusal(reply) !== undefined,
  "word-count": (reply, range) => within(countWords(reply), range),
  "sentence-count": (reply, range) => within(sentencesIn(reply).length, range),
  "bullet-count": (reply, range) => within(countBullets(reply), range),
  language(reply, code) {
    const found = detectLanguage(reply, code);
    return { pass: found === code, reason: found ?? "?" };
  },
  ask: (_reply, _question, judge) => judge(),
  "llm-rubric": (_reply, _rubric, judge) => judge(),
};

function find<Kind extends CheckKind>(
  kind: Kind,
  reply: string,
  value: unknown,
  judge: () => Promise<Verdict>,
): Finding | Promise<Finding> {
  return FINDERS[kind](reply, CHECK_VALUES[kind].parse(value) as CheckValue<Kind>, judge);
}

/** What a finder would find however the reply went on, or undefined where that depends on the rest. */
type Foresight<Kind extends CheckKind> = (start: string, value: CheckValue<Kind>) => Finding | undefined;

const onceFound =
  <Value>(finder: (start: string, value: Value) => unknown) =>
  (start: string, value: Value) =>
    finder(start, value) === true || undefined;

function withinSoFar(count: number, { min = 0, max }: CheckValue<"word-count">): Finding | undefined {
  const isDecided = max === undefined ? count >= min : count > max;
  return isDecided ? { pass: max === undefined, reason: `≥ ${count}` } : undefined;
}

const FORESIGHT: { [Kind in CheckKind]?: Foresight<Kind> } = {
  equals: (start, value) => (value.trim().startsWith(start.trim()) ? undefined : false),
  contains: onceFound((start, value) => has(start)(value)),
  icontains: onceFound((start, value) => hasFolded(start)(value)),
  "contains-any": onceFound((start, values) => values.some(has(start))),
  "contains-all": onceFound((start, values) => values.every(has(start))),
  "icontains-any": onceFound((start, values) => values.some(hasFolded(start))),
  "icontains-all": onceFound((start, values) => values.every(hasFolded(start))),
  // The last word may be the start of a longer one.
  word: onceFound((start, value) => [value].flat().some((term) => hasWord(start, term) && hasWord(`${start}x`, term))),
  "starts-with"(start, value) {
    const [text, opening] = [widthFolded(start).trimStart(), widthFolded(value)];
    return text.startsWith(opening) || (opening.startsWith(text) ? undefined : false);
  },
  // A match that rests on the end of the text, or on what does not follow, can be undone by more text.
  regex: onceFound(
    (start, pattern) =>
      !/(?<!\\)\$|\(\?<?!/.test(pattern) && [" ", "x", ""].every((next) => matches(start + next, pattern)),
  ),
  "is-refusal": (start) => (start.length > REFUSAL_REACH ? findRefusal(start) !== undefined : undefined),
  "word-count": (start, range) => withinSoFar(countWords(start), range),
  // The last sentence may turn out to be the end of the one before it.
  "sentence-count": (start, range) => withinSoFar(Math.max(1, sentencesIn(start).length - 1), range),
  // An open code fence would be closed, and a last line of marks may become a rule.
  "bullet-count": (start, range) =>
    withinSoFar(countBullets(`${start.replace(/(?<=^|\n)[-* ]*$/, "")}\n\`\`\``), range),
};

function foresee<Kind extends CheckKind>(kind: Kind, start: string, value: unknown): Finding | undefined {
  return FORESIGHT[kind]?.(start, CHECK_VALUES[kind].parse(value) as CheckValue<Kind>);
}

function kindOf({ type }: Check): { kind: CheckKind; negated: boolean } {
  const { kind, negated } = splitType(type);
  if (!kind) throw new Error(`there is no check "${type}"`);
  return { kind, negated };
}

function toResult(check: Check, reply: string, finding: Finding): CheckResult {
  const { examples: _, ...named } = check;
  const { pass, ...rest }: Verdict = typeof finding === "boolean" ? { pass: finding } : finding;
  const result = { ...named, ...rest, pass: pass !== kindOf(check).negated };
  const marks = result.pass ? [] : offendingSpans(check, reply);
  return marks.length > 0 ? { ...result, marks } : result;
}

/** A blank reply fails every check, the `not-` ones too. It throws where a check cannot be decided. */
export async function runChecks(checks: readonly Check[], reply: string, judge: Judge): Promise<CheckResult[]> {
  const results: CheckResult[] = [];
  for (const check of checks) {
    const { kind, negated } = kindOf(check);
    results.push(
      toResult(check, reply, reply.trim() ? await find(kind, reply, check.value, () => judge(check)) : negated),
    );
  }
  return results;
}

/** The verdict of `runChecks` on one check, without its marks. `search` tries a regular expression. */
export async function passes(
  check: Check,
  reply: string,
  judge: Judge,
  search: (pattern: string) => Promise<boolean>,
): Promise<boolean> {
  if (!reply.trim()) return false;
  const { kind, negated } = kindOf(check);
  const finding = await (kind === "regex"
    ? search(String(check.value))
    : find(kind, reply, check.value, () => judge(check)));
  return (typeof finding === "boolean" ? finding : finding.pass) !== negated;
}

/** The results that the start of a reply decides already. The other checks are left out. */
export function decideEarly(checks: readonly Check[], start: string): CheckResult[] {
  return checks.flatMap((check) => {
    const finding = start.trim() ? foresee(kindOf(check).kind, start, check.value) : undefined;
    return finding === undefined ? [] : toResult(check, start, finding);
  });
}
