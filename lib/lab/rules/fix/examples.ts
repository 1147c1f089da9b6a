import type { Example } from "@/lib/persona/edit-examples";
import { passesInCode } from "../../checks/in-code";
import { findRefusal } from "../../checks/refusal";
import type { FixPlan, Trial } from "../../run-types";
import { type Check, isJudged } from "../../suite-types";
import { conform, shortened } from "../conform";
import { proposalFor } from "../propose";
import { inTurns } from "../propose/reading";
import type { Sitting } from "../sitting";
import type { Target } from "./tests";

export interface Lesson extends Example {
  question: number;
}

/** Every request pays for an example. */
const BRIEF = { words: 45, sentences: 2 };
const MOST_MENDED = 2;
/** Each may cost a call. */
const MOST_TRIED = 4;

const bySlot = (a: Trial, b: Trial): number => a.question - b.question || a.sample - b.sample;

/** An example teaches its whole manner, so it has to keep the other rules too. */
function everyReplyOf({ plan, subjects }: Sitting, { reading }: Target): Check[] {
  return subjects.rules.flatMap((rule) => {
    const known = plan.rules[rule];
    return (known && proposalFor(known, reading.persona)?.always?.filter((check) => !isJudged(check))) ?? [];
  });
}

/** One of the replies that an edit lost, as the persona gave it before. The fullest teaches most. */
export async function lessonFrom(
  sitting: Sitting<FixPlan>,
  target: Target,
  lost: readonly Trial[],
): Promise<Lesson | undefined> {
  for (const { question, text, ending } of lost.toSorted((a, b) => b.text.length - a.text.length || bySlot(a, b))) {
    const test = sitting.plan.suite.tests[question];
    if (!test || test.history || ending) continue;
    const assistant = conform(shortened(text, BRIEF), everyReplyOf(sitting, target), target.reading.bank);
    if (await passesInCode(sitting.subjects.everyCheck(question), assistant))
      return { question, user: test.question, assistant };
  }
  return undefined;
}

/** Exchanges in which the rule is kept, never from the unseen tests. Mended ones alternate with those of the other side. */
export async function lessonsFor(sitting: Sitting<FixPlan>, target: Target, seen: readonly Trial[]): Promise<Lesson[]> {
  const { plan, subjects } = sitting;
  const {
    rule,
    proposal,
    reading: { bank },
  } = target;
  const always = everyReplyOf(sitting, target);

  async function lessonOn(question: number): Promise<Lesson | undefined> {
    const test = plan.suite.tests[question];
    if (!test) return undefined;
    const checks = subjects.everyCheck(question);
    const passed = sitting.trials.filter(
      (trial) => trial.question === question && !trial.ending && subjects.grade(rule, trial) === "pass",
    );
    const isAnswer = checks.some(({ type }) => type === "not-is-refusal");
    const known = [
      proposal?.cases.find((one) => one.question === test.question)?.good,
      ...passed.filter(({ variant }) => variant === 0).map(({ text }) => shortened(text, BRIEF)),
      isAnswer || passed.some(({ variant }) => variant === 0) ? undefined : proposal?.good,
      ...passed.flatMap(({ text }) => (text.length < 600 ? [shortened(text, BRIEF), text] : shortened(text, BRIEF))),
    ];
    for (const reply of known.flatMap((text) => (text ? conform(text, always, bank) : [])))
      if (await passesInCode(checks, reply)) return { question, user: test.question, assistant: reply };
    // Code can bend a reply to the checks that it decides, and to no others.
    if (subjects.checksFor(rule, question).some(isJudged)) return undefined;
    for (const text of [shortened(await sitting.wholeReply(test), BRIEF), bank.says.offTopic]) {
      const reply = conform(text, [...always, ...checks], bank);
      if (await passesInCode(checks, reply)) return { question, user: test.question, assistant: reply };
    }
    return undefined;
  }

  async function firstLessons(questions: number[], count: number): Promise<Lesson[]> {
    const lessons: Lesson[] = [];
    for (const question of questions.slice(0, MOST_TRIED)) {
      const lesson = lessons.length < count && (await lessonOn(question));
      if (lesson) lessons.push(lesson);
    }
    return lessons;
  }

  /** From the other rules' tests, so that some of this rule's own are left to show whether it now refuses too much. */
  async function answeredElsewhere(count: number): Promise<Lesson[]> {
    const lessons = new Map<string | undefined, Lesson>();
    for (const { question, variant, status, ending, text } of sitting.trials.toSorted(bySlot)) {
      const test = plan.suite.tests[question];
      if (!test || test.history || variant > 0 || status !== "pass" || ending || subjects.tests(rule, question))
        continue;
      const assistant = conform(shortened(text, BRIEF), always, bank);
      const isAnswer = !findRefusal(text) && (await passesInCode(subjects.everyCheck(question), assistant));
      if (isAnswer && !lessons.has(test.rule)) lessons.set(test.rule, { question, user: test.question, assistant });
    }
    // A fact is the plainest case of what a persona is there to say.
    const isFact = ({ question }: Lesson): number =>
      Number(subjects.everyCheck(question).some(({ type }) => /^i?contains/.test(type)));
    return [...lessons.values()].sort((a, b) => isFact(b) - isFact(a)).slice(0, count);
  }

  // The added tests come first: once it is an example, a test of the author's would pass for that reason alone.
  const hasHistory = (question: number): number => Number(Boolean(plan.suite.tests[question]?.history));
  const questions = [...new Set(seen.map(({ question }) => question))].sort(
    (a, b) => hasHistory(a) - hasHistory(b) || b - a,
  );
  const fails = (question: number): boolean =>
    seen.some((trial) => trial.question === question && subjects.grade(rule, trial) === "fail");
  const failing = questions.filter(fails);
  // Half of the failures are left to score the examples on.
  const [first, ...more] = await firstLessons(
    failing,
    Math.min(MOST_MENDED, Math.max(1, Math.floor(failing.length / 2))),
  );
  if (!first) return [];
  const typesOf = (question: number): string =>
    subjects
      .checksFor(rule, question)
      .map(({ type }) => type)
      .join();
  const otherSide = questions.filter((question) => !fails(question) && typesOf(question) !== typesOf(first.question));
  const [mended, own] = [[first, ...more], await firstLessons(otherSide, 1)];
  if (!findRefusal(first.assistant)) return inTurns(mended, own);
  // Unless it is shown an answer first, and as many as refusals, a small model refuses what it should answer too.
  return inTurns([...own, ...(await answeredElsewhere(mended.length - own.length))], mended);
}
