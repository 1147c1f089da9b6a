import { z } from "zod";
import { modelChoiceSchema, type Services } from "@/lib/agent/input";
import { toAppError } from "@/lib/errors";
import { EMBEDDED } from "@/lib/model/types";
import { toPersona } from "@/lib/persona/persona";
import type { Bilingual } from "@/lib/text/locale";
import { MAX_FILE_BYTES } from "@/lib/workspace/files";
import { createCaller } from "../caller";
import { runChecks } from "../checks";
import { passesInCode } from "../checks/in-code";
import { createJudge, resolveJudge } from "../judge";
import { type Check, type CheckResult, checkKey, isAsk, isJudged, MAX_HISTORY, type Suite } from "../suite-types";
import { addExample, addTests } from "../suites/amend";
import { findRules, onOneLine } from "./find";
import { follow } from "./follow";
import { ownSuite } from "./own-suite";
import { proposalFor } from "./propose";
import { questionFor } from "./propose/other";
import { put, type Reading, toReading } from "./propose/reading";
import { namesIn, Subjects } from "./subjects";
import { keepVerdict, saysYes } from "./verdicts";
import { createWriter, writeQuestion } from "./writer";

// "This is wrong": a reply that an author objects to becomes a test that fails on it.

const text = z.string().trim().min(1).max(100_000);

export const objectionSchema = z.object({
  /** The text of the rule that the reply breaks. It need not be in the persona yet. */
  rule: z.string().trim().min(1).max(10_000).transform(onOneLine),
  /** An unsaved draft. */
  source: z.string().max(MAX_FILE_BYTES).optional(),
  history: z
    .array(z.object({ role: z.enum(["user", "assistant"]), content: z.string() }))
    .max(MAX_HISTORY)
    .default([]),
  question: text,
  reply: text,
  model: modelChoiceSchema.optional(),
});

export type Objection = z.input<typeof objectionSchema>;

export interface Confirmation {
  suite: string;
  /** The test's check, as it came out on the reply. */
  result: CheckResult;
  /** `example`: the judge would have passed it, or gave no verdict, and it fails by the author's word. */
  by: "code" | "judge" | "example";
  /** Why the judge gave no verdict. */
  fault?: Bilingual;
}

/** The rule's checks that are not tied to one question: those of several of its tests, then those that its words give. */
function generalChecks(suite: Suite, source: string, name: string): { checks: Check[]; reading: Reading } {
  const [persona, rules] = [toPersona(source), findRules(source)];
  const place = rules.findIndex((rule) => onOneLine(rule.text) === name);
  const rule = rules[place] ?? { text: name, under: "" };
  const subjects = new Subjects({ suite, names: follow(namesIn(suite), rules) });
  const used = subjects.testsOf(place).flatMap((question) => subjects.checksFor(place, question));
  const shared = used.filter(
    (check, at) => isAsk(check) || used.findIndex((other) => checkKey(other) === checkKey(check)) < at,
  );
  const { always = [], cases = [], wanted } = proposalFor(rule, persona) ?? {};
  const isRepeated = cases.length > 1 && `${cases[0]?.checks.map(checkKey)}` === `${cases[1]?.checks.map(checkKey)}`;
  const isScope = wanted?.messages === "on-topic";
  const proposed = [
    ...always,
    ...(isRepeated ? (cases[0]?.checks ?? []) : []),
    ...(wanted?.checks ?? []),
    ...(isScope ? [{ type: "is-refusal" }] : []),
  ];
  return { checks: [...shared, ...proposed].map(({ rule: _, ...check }) => check), reading: toReading(rule, persona) };
}

export async function takeObjection(
  services: Services,
  persona: string,
  objection: z.output<typeof objectionSchema>,
  signal: AbortSignal,
): Promise<Confirmation> {
  const { workspace, personas, models, db } = services;
  const { rule, history, question, reply, model } = objection;
  const id = personas.currentId(persona);
  const saved = personas.read(id);
  const { suite, version } = await ownSuite(workspace, id);
  const { checks, reading } = generalChecks(suite, toPersona(objection.source ?? saved.source).source, rule);
  const summary = await models.describe(model);
  const heading = version ? suite : { ...suite, samples: summary.provider === EMBEDDED ? 1 : 2 };
  const keep = (check: Check): Promise<unknown> =>
    addTests(workspace, heading, [{ rule, history, question, checks: [check] }]);

  for (const check of checks.filter((one) => !isJudged(one))) {
    if (await passesInCode([check], reply)) continue;
    const [result] = await runChecks([check], reply, () => Promise.reject());
    await keep(check);
    if (result) return { suite: suite.name, result, by: "code" };
  }

  const call = createCaller(signal);
  const written = (): Promise<Check | undefined> =>
    writeQuestion(createWriter({ services, call }, model, summary.model), reading).catch(() => undefined);
  const check = checks.find(isAsk) ??
    questionFor(reading) ??
    (await written()) ?? { type: "not-ask", value: put(reading.bank.says.breaksRule, reading.text) };
  const judge = (await resolveJudge(services, suite.judge)) ?? { model, modelName: summary.model };
  const judgeFor = createJudge({ services, suite, model: judge.model, call: (input) => call(services, input) });
  let fault: Bilingual | undefined;
  const [verdict] = await runChecks([check], reply, judgeFor({ question, history, reply })).catch((error: unknown) => {
    fault = toAppError(error).text;
    return [];
  });
  signal.throwIfAborted();

  const [ask, exchange, author] = [String(check.value), { question, reply }, saysYes({ ...check, pass: false })];
  const isTaught = suite.tests.some((test) => test.checks.some(({ value, examples }) => value === ask && examples));
  await keep({ ...check, examples: isTaught ? undefined : check.examples });
  await addExample(workspace, heading, ask, exchange, author);
  const said = verdict && !verdict.byAuthor ? saysYes(verdict) : undefined;
  await keepVerdict(db, { judge: judge.modelName, run: "", ask, exchange }, { judge: said, author });
  return {
    suite: suite.name,
    result: { type: check.type, value: ask, pass: false },
    by: said === author ? "judge" : "example",
    fault,
  };
}
