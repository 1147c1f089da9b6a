import { parsePersona } from "@/lib/persona/format";
import type { Bilingual } from "@/lib/text/locale";
import type { CheckPlan } from "../run-types";
import type { SuiteTest } from "../suite-types";
import { addTests, notKept } from "../suites/amend";
import { MAX_TESTS } from "../suites/parse";
import { modelOf } from "../variant";
import { onOneLine, type Rule } from "./find";
import { proposalFor, toTests } from "./propose";
import { toReading } from "./propose/reading";
import type { Sitting } from "./sitting";
import { sourceOf, subjectOf } from "./texts";
import { createWriter, type Writer, writeMessages, writeQuestion } from "./writer";

/** A poor message makes a sound rule look broken, so a model writes few. */
export const WRITTEN_TESTS = { tempting: 3, "on-topic": 2, fact: 2 };

export function writerOf({ desk, plan }: Sitting): Writer {
  const subject = subjectOf(plan);
  return createWriter(desk, modelOf(subject), subject.modelName);
}

async function testsFor(sitting: Sitting, rule: Rule): Promise<SuiteTest[]> {
  const [persona, write] = [parsePersona(sourceOf(sitting.plan)), writerOf(sitting)];
  const [wanted, reading] = [proposalFor(rule, persona)?.wanted, toReading(rule, persona)];
  const checks = wanted && (wanted.checks ?? [(await writeQuestion(write, reading)) ?? []].flat());
  if (!wanted || !checks?.length) return [];
  const messages = await writeMessages(write, reading, WRITTEN_TESTS[wanted.messages], wanted.messages === "on-topic");
  return toTests(
    rule,
    messages.map((question) => ({ question, checks })),
  );
}

function noTestFor(
  { line }: Rule,
  cause: Bilingual = ["Write one in the test set.", "请在测试集里自己写一个。"],
): Bilingual {
  return [
    `The model wrote no usable test for line ${line}. ${cause[0]}`,
    `模型没能为第 ${line} 行写出可用的测试。${cause[1]}`,
  ];
}

/** Has the model write tests for the rules that the bank has no messages for, and adds them to the test set. */
export async function addWrittenTests(sitting: Sitting<CheckPlan>): Promise<void> {
  for (const place of sitting.plan.unwritten) {
    const rule = sitting.plan.rules[place];
    if (!rule) continue;
    let [tests, cause]: [SuiteTest[], Bilingual | undefined] = [[], undefined];
    try {
      tests = (await testsFor(sitting, rule)).slice(0, MAX_TESTS - sitting.plan.suite.tests.length);
    } catch (error) {
      cause = sitting.faultIn(error);
    }
    if (tests.length === 0 && sitting.subjects.testsOf(place).length === 0)
      await sitting.remark(noTestFor(rule, cause));
    const { suite, names, unwritten, suiteVersion } = sitting.plan;
    const version = tests.length > 0 && (await keep(sitting, tests));
    const name = onOneLine(rule.text);
    await sitting.update({
      suite: { ...suite, tests: [...suite.tests, ...tests] },
      names: tests.length === 0 || names.some(([known]) => known === name) ? names : [...names, [name, [place]]],
      unwritten: unwritten.filter((other) => other !== place),
      suiteVersion: version || suiteVersion,
    });
  }
}

/** The file's new version, unless someone else has changed it too. */
async function keep(sitting: Sitting<CheckPlan>, tests: SuiteTest[]): Promise<string | undefined> {
  const { suite, suiteVersion } = sitting.plan;
  try {
    const { from, to } = await addTests(sitting.desk.services.workspace, suite, tests);
    return from === suiteVersion ? to : undefined;
  } catch (error) {
    await sitting.remark(notKept(error));
    return undefined;
  }
}
