import { AppError } from "@/lib/errors";
import { fill } from "@/lib/prompt/template";
import type { Bilingual } from "@/lib/text/locale";
import { formatVersion, z } from "@/lib/text/schema";
import { foldKeys, isRecord, locateProblem, parseYaml, type YamlPath } from "@/lib/text/yaml";
import { CHECK_KINDS, CHECK_VALUES, splitType } from "../checks/kinds";
import type { Check, Suite, SuiteTest } from "../suite-types";

export const MAX_TESTS = 1000;
const MAX_CHECKS = 50;
const RUNS_CODE = /^(not-)?(javascript|python|ruby|webhook)$/;

const foldedObject = <Shape extends z.ZodRawShape>(shape: Shape) =>
  z.preprocess((value) => foldKeys(value ?? {}, 1), z.object(shape));
const scalar = z.union([z.string(), z.number(), z.boolean()]).transform(String);
const samples = z.coerce.number().int().min(1).max(100).optional();
const share = z.preprocess(
  (value) => (typeof value === "string" ? Number(value.replace(/%$/, "e-2")) : value),
  z.number().min(0).max(1),
);

const assertions = z
  .array(
    foldedObject({
      type: z.string().trim().toLowerCase(),
      value: z.unknown().optional(),
      transform: z.unknown().optional(),
    }),
  )
  .max(MAX_CHECKS)
  .default([]);
const vars = z.preprocess((value) => foldKeys(value, 1), z.record(z.string(), scalar)).default({});

/** Keys in lower case. What promptfoo has beyond these, such as `providers`, is let be. */
const fileSchema = foldedObject({
  version: formatVersion.optional(),
  description: scalar.default(""),
  persona: scalar.default("soul"),
  samples,
  threshold: share.optional(),
  evaluateoptions: foldedObject({ repeat: samples }).optional(),
  prompts: z.preprocess((value) => [value].flat(), z.array(z.unknown())).optional(),
  defaulttest: foldedObject({ vars, assert: assertions }).optional(),
  tests: z
    .array(
      z.preprocess(
        (test) => (typeof test === "string" ? { question: test } : test),
        foldedObject({ question: scalar.optional(), vars, assert: assertions, hidden: z.boolean().optional() }),
      ),
    )
    .max(MAX_TESTS)
    .default([]),
});

type Refuse = (path: YamlPath, reason: Bilingual) => never;

function toCheck(
  { type, value, transform }: z.infer<typeof assertions>[number],
  values: Record<string, string>,
  path: YamlPath,
  refuse: Refuse,
): Check {
  const isFile = typeof value === "string" && value.startsWith("file://");
  const code = RUNS_CODE.test(type) ? type : transform !== undefined ? "transform" : isFile ? "file://" : undefined;
  if (code)
    refuse(path, [
      `"${code}" would run code, which Soulscope never does; use another check`,
      `“${code}”会执行代码，而 Soulscope 从不执行；请改用其他检查`,
    ]);
  const { kind } = splitType(type);
  const known = CHECK_KINDS.join(", ");
  if (!kind)
    refuse(path, [`there is no check "${type}"; choose from ${known}`, `没有“${type}”这种检查；可选：${known}`]);
  const { data, error } = CHECK_VALUES[kind].safeParse(
    typeof value === "string" ? fill(value, values) : foldKeys(value, 1),
  );
  const reason = error?.issues[0]?.message;
  if (error) refuse(path, [`correct the value of "${type}" (${reason})`, `请更正“${type}”的值（${reason}）`]);
  return { type, value: data };
}

/** `question`; or promptfoo's first prompt with the variables filled in; or the only variable. */
function questionOf(values: Record<string, string>, prompt: unknown): string | undefined {
  const isTemplate = typeof prompt === "string" && prompt.includes("{{");
  if (isTemplate) return fill(prompt, values);
  const all = Object.values(values);
  return values.question ?? (all.length === 1 ? all[0] : undefined);
}

/** `file` names it in errors, each of which has its line. */
export function parseSuite(text: string, name: string, file: string): Suite {
  const parsed = parseYaml(text);
  if ("problem" in parsed) throw new AppError("bad_suite", 422, locateProblem(file, parsed.problem));
  const refuse: Refuse = (path, reason) => {
    throw new AppError("bad_suite", 422, locateProblem(file, { line: parsed.lineOf(path), text: reason }));
  };
  if (!isRecord(parsed.value)) refuse([], ['a suite is a mapping with "tests"', "测试集应是含有“tests”的映射"]);
  const { data: suite, error } = fileSchema.safeParse(parsed.value);
  if (!suite) {
    const { path = [], message = "" } = error.issues[0] ?? {};
    return refuse(path, [`correct "${path.join(".")}" (${message})`, `请更正“${path.join(".")}”（${message}）`]);
  }

  const shared = suite.defaulttest?.assert ?? [];
  const usesVariables = ({ value }: (typeof shared)[number]): boolean =>
    typeof value === "string" && /\{\{\s*\w+\s*\}\}/.test(value);
  const sharedChecks = (wanted: boolean, values: Record<string, string>): Check[] =>
    shared.flatMap((check, at) =>
      usesVariables(check) === wanted ? toCheck(check, values, ["defaultTest", "assert", at], refuse) : [],
    );
  const tests = suite.tests.map((test, index): SuiteTest => {
    const values = { ...suite.defaulttest?.vars, ...test.vars };
    const question = (test.question ?? questionOf(values, suite.prompts?.[0]))?.trim();
    if (!question)
      return refuse(["tests", index], ['this test needs "vars: {question: …}"', "这个测试缺少“vars: {question: …}”"]);
    const own = test.assert.map((check, at) => toCheck(check, values, ["tests", index, "assert", at], refuse));
    return { question, checks: [...sharedChecks(true, values), ...own], hidden: test.hidden };
  });
  const { description, persona, threshold = null } = suite;
  return {
    name,
    description,
    persona,
    samples: suite.samples ?? suite.evaluateoptions?.repeat ?? 3,
    threshold,
    checks: sharedChecks(false, {}),
    tests,
  };
}
