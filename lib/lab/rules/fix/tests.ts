import { countWords } from "@/lib/text/words";
import { passesInCode } from "../../checks/in-code";
import type { FixPlan, Trial } from "../../run-types";
import { type Check, checkKey, isAsk, type SuiteTest } from "../../suite-types";
import type { Proposal, Reading } from "../propose/reading";
import type { Sitting } from "../sitting";
import { Subjects } from "../subjects";
import { writeMessages } from "../writer";
import { writerOf } from "../written-tests";

// The tests on which a fix is searched for and proven. Those that are added here stay out of the author's test set.

export interface Target {
  rule: number;
  reading: Reading;
  proposal: Proposal | undefined;
}

export const WANTED_TESTS = 16;
/** An author who wrote this many has said what the rule means, and the bank would only guess. */
const ENOUGH_OF_THEIR_OWN = 4;
const WRITTEN = 9;
const FEWEST_RECITED = 4;

const nameOf = ({ names }: FixPlan, rule: number): string | undefined =>
  names.find(([, places]) => places.includes(rule))?.[0];

/** Told a rule once more, a small model may recite it. A fact is there to be said, and a few words can be chance. */
export function recital(plan: FixPlan, { rule, reading, proposal }: Target): Check | undefined {
  if (!proposal || proposal.wanted?.messages === "fact" || countWords(reading.text) < FEWEST_RECITED) return undefined;
  return { type: "not-icontains", value: reading.text.replace(/[.。]$/, ""), rule: nameOf(plan, rule) };
}

/** The tests that a refusal would fail. */
export async function answerableIn({ plan: { suite }, subjects }: Sitting, { reading }: Target): Promise<Set<number>> {
  const answerable = new Set<number>();
  for (const question of suite.tests.keys())
    if (!(await passesInCode(subjects.everyCheck(question), reading.bank.says.offTopic))) answerable.add(question);
  return answerable;
}

async function moreTests(sitting: Sitting<FixPlan>, { rule, reading, proposal }: Target): Promise<SuiteTest[]> {
  const { plan, subjects } = sitting;
  const places = subjects.testsOf(rule);
  const asked = new Set(plan.suite.tests.map(({ question }) => question));
  const isOwn = (question: string): boolean => places.some((at) => plan.suite.tests[at]?.question === question);
  const own = places.flatMap((question) => subjects.checksFor(rule, question));
  const { cases = [], always = [], wanted } = proposal ?? {};
  if (cases.length === 0 && wanted && places.length <= ENOUGH_OF_THEIR_OWN) {
    // A check that one test alone has may be the answer to its question, and to no other.
    const isShared = (check: Check): boolean =>
      places.length > 1 && own.filter((other) => checkKey(other) === checkKey(check)).length >= places.length;
    const checks = subjects.checksFor(rule, places[0] ?? 0).filter((check) => isAsk(check) || isShared(check));
    if (checks.length === 0) return [];
    const messages = await writeMessages(writerOf(sitting), reading, WRITTEN).catch(
      (error) => void sitting.faultIn(error),
    );
    return (messages ?? []).filter((question) => !asked.has(question)).map((question) => ({ question, checks }));
  }
  if (places.length >= ENOUGH_OF_THEIR_OWN && !cases.some(({ question }) => isOwn(question))) return [];
  // The author may have changed a limit, or given the judge examples.
  const general = new Set(always.map(checkKey));
  const asTheirs = (check: Check): Check =>
    (general.has(checkKey(check)) &&
      own.find(({ type, value }) => type === check.type && (!isAsk(check) || value === check.value))) ||
    check;
  return cases
    .filter(({ question }) => !asked.has(question))
    .map(({ question, history, checks }) => ({ question, history, checks: checks.map(asTheirs) }));
}

/** Adds tests of the rule, and where nothing else would notice a persona that refuses everything, ordinary questions. */
export async function topUp(
  sitting: Sitting<FixPlan>,
  target: Target,
  before: readonly Trial[],
): Promise<FixPlan["suite"]> {
  const { plan, subjects } = sitting;
  const [suite, name] = [plan.suite, nameOf(plan, target.rule)];
  const room = Math.max(0, WANTED_TESTS - subjects.testsOf(target.rule).length);
  const added = (await moreTests(sitting, target)).slice(0, room).map((test) => ({ ...test, rule: name }));
  const answerable = await answerableIn(sitting, target);
  const answered = before.filter(({ question, status }) => status === "pass" && answerable.has(question));
  const toAnswer = added.filter(({ checks }) => checks.some(({ type }) => type === "not-is-refusal"));
  // One alone may become an example, and then tells nothing.
  const isGuarded = new Set(answered.map(({ question }) => question)).size + toAnswer.length > 1;
  const { persona, bank } = target.reading;
  const ordinary = isGuarded ? [] : [...persona.settings.starters, ...bank.welcome].slice(0, ENOUGH_OF_THEIR_OWN);
  const guards = ordinary.map((question) => ({ question, checks: [{ type: "not-is-refusal" }] }));
  return { ...suite, tests: [...suite.tests, ...added, ...guards] };
}

/** Deals the tests into two like halves, kind by kind. Tests that ask the same stay together. */
export function splitTests(plan: FixPlan, rule: number, before: readonly Trial[]): NonNullable<FixPlan["split"]> {
  const subjects = new Subjects(plan);
  const kindOf = (question: number): string => {
    const grades = before.filter((trial) => trial.question === question).map((trial) => subjects.grade(rule, trial));
    const known = grades.includes("fail") ? "failing" : grades.length > 0 ? "passing" : "new";
    return known === "failing" ? known : `${known} ${subjects.checksFor(rule, question).map(({ type }) => type)}`;
  };
  const halves = { seen: [] as number[], unseen: [] as number[] };
  const [dealt, sides] = [new Map<string, number>(), new Map<string, keyof typeof halves>()];
  for (const question of subjects.testsOf(rule)) {
    const [kind, text] = [kindOf(question), plan.suite.tests[question]?.question.toLowerCase() ?? ""];
    const turn = dealt.get(kind) ?? 0;
    // By twos after the first, since the bank puts every second test under the same kind of pressure.
    const side = sides.get(text) ?? (turn % 4 === 0 || turn % 4 === 3 ? "seen" : "unseen");
    if (!sides.has(text)) dealt.set(kind, turn + 1);
    sides.set(text, side);
    halves[side].push(question);
  }
  return halves;
}
