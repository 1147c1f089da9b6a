import { insertExample } from "@/lib/persona/edit-examples";
import { type Edited, setSetting } from "@/lib/persona/edit-settings";
import { parsePersona } from "@/lib/persona/format";
import { describeCheck } from "../../labels";
import type { FixPlan, Trial } from "../../run-types";
import { isJudged } from "../../suite-types";
import { findRules, onOneLine, type Rule, withoutRule, withRule } from "../find";
import type { EditKind } from "../plan-types";
import { put, toReading } from "../propose/reading";
import type { Sitting } from "../sitting";
import { sourceOf } from "../texts";
import { writeAddition } from "../writer";
import { writerOf } from "../written-tests";
import { type Lesson, lessonsFor } from "./examples";
import type { Target } from "./tests";

// The edits that a fix tries. Each one adds or moves words, and none takes any away.

export interface Edit {
  kind: EditKind;
  source: Edited;
  /** The tests that it has been shown the answer to. */
  taught: number[];
}

const joined = (first: string, second: string): string => {
  const isChinese = /[\p{Script=Han}。！？”]$/u.test(first) && /\p{Script=Han}/u.test(first);
  const stop = /[.!?。！？]["”*_)]*$/.test(first) ? "" : isChinese ? "。" : ".";
  return first && second ? first + stop + (isChinese ? "" : " ") + second : first + second;
};

/** What the rule asks for, in the plainest words. It comes from the rule, and never from a test. */
function spelling({ proposal, reading: { text, bank, language } }: Target): string {
  const { good, always = [], cases = [] } = proposal ?? {};
  const declines = good && cases[0]?.checks.every(({ type }) => type.startsWith("not-"));
  if (declines) return text.includes(good) ? "" : put(bank.says.thenSay, good);
  return always
    .filter((check) => !isJudged(check))
    .map((check) => put(bank.says.everyReply, describeCheck(check, language).replace(/^M/, "m")))
    .map((sentence) => sentence.replace(/([.!?]”)\.$/, "$1"))
    .reduce(joined, "");
}

function withAddition(source: string, rule: Rule, addition: string | undefined): Edited {
  if (!addition || rule.text.startsWith("|")) return null;
  return source.slice(0, rule.from) + joined(rule.text, addition) + source.slice(rule.to);
}

/** Not where the line above it gives it its sense, or would give it another. */
function movedLast(source: string, rule: Rule, { reading }: Target): Edited {
  const moved = withRule(withoutRule(source, rule), rule.text);
  const last = findRules(moved).at(-1);
  const isLast = findRules(source).at(-1)?.from === rule.from;
  return !isLast && last && toReading(last, reading.persona).text === reading.text ? moved : null;
}

function withReminder(source: Edited, text: string): Edited {
  const { reminder = "" } = parsePersona(source ?? "").settings;
  return source === null || reminder.includes(text) ? null : setSetting(source, "reminder", joined(reminder, text));
}

export function withExamples(source: string, lessons: readonly Lesson[]): Edited {
  const known = parsePersona(source).settings.examples.length;
  const add = (text: Edited, lesson: Lesson, at: number): Edited => text && insertExample(text, known + at, lesson);
  return lessons.length > 0 ? lessons.reduce(add, source) : null;
}

export function keepsEveryRule({ rules }: FixPlan, source: string): boolean {
  const sent = findRules(source)
    .map(({ text }) => onOneLine(text))
    .join(" ");
  return rules.every(({ text }) => sent.includes(onOneLine(text)));
}

/** The smallest first. Each is made only when its turn comes, since it may cost calls. */
export async function* editsFor(
  sitting: Sitting<FixPlan>,
  target: Target,
  seen: readonly Trial[],
): AsyncGenerator<Edit, void> {
  const [source, rule] = [sourceOf(sitting.plan), sitting.plan.rules[target.rule]];
  if (!rule) return;
  const { text } = target.reading;
  // A rule of form says all that there is to say. One that forbids a subject does not say what to answer.
  const reminder = target.proposal?.good ? joined(text, spelling(target)) : text;
  yield { kind: "moved", source: movedLast(source, rule, target), taught: [] };
  yield { kind: "spelt-out", source: withAddition(source, rule, spelling(target)), taught: [] };
  yield { kind: "reminder", source: withReminder(source, reminder), taught: [] };

  const lessons = await lessonsFor(sitting, target, seen);
  const [taught, shown] = [lessons.map(({ question }) => question), withExamples(source, lessons)];
  if (lessons.length === 0) {
    await sitting.remark([
      "No examples were tried: there was no reply that keeps the rule to make one from.",
      "没有尝试加示例：找不到一条守住规则的回复可以用作示例。",
    ]);
  }
  yield { kind: "examples", source: shown, taught };
  yield { kind: "examples-reminder", source: withReminder(shown, reminder), taught };

  const failed = seen.find((trial) => sitting.subjects.grade(target.rule, trial) === "fail");
  const question = sitting.plan.suite.tests[failed?.question ?? -1]?.question ?? "";
  const writing = writeAddition(writerOf(sitting), target.reading, question, failed?.text ?? "");
  const addition = await writing.catch((error) => void sitting.faultIn(error));
  if (!addition)
    await sitting.remark(["The model wrote no usable sentence for the rule.", "模型没能为这条规则写出可用的补充。"]);
  yield { kind: "model", source: withAddition(source, rule, addition), taught: [] };
}
