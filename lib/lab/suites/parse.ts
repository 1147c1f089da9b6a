import { AppError } from "@/lib/errors";
import { fill } from "@/lib/prompt/template";
import { formatVersion, z } from "@/lib/text/schema";
import { foldKeys, isRecord, locateProblem, type ParsedYaml, parseYaml } from "@/lib/text/yaml";
import { type Check, MAX_HISTORY, type Suite, type SuiteTest } from "../suite-types";
import { type Refuse, toCheck } from "./assertion";
import { findQuestionColumn } from "./question-column";
import { inlineFiles, type Origin, type SuiteFiles } from "./references";

export const MAX_TESTS = 1000;
export const MAX_EXAMPLES = 20;
const MAX_CHECKS = 50;

const foldedObject = <Shape extends z.ZodRawShape>(shape: Shape) =>
  z.preprocess((value) => foldKeys(value ?? {}, 1), z.object(shape));
const scalar = z.union([z.string(), z.number(), z.boolean()]).transform(String);
const samples = z.coerce.number().int().min(1).max(100).optional();
const share = z.preprocess(
  (value) => (typeof value === "string" ? Number(value.replace(/%$/, "e-2")) : value),
  z.number().min(0).max(1),
);

const rule = scalar.pipe(z.string().trim()).nullish();
const exchanges = z
  .array(foldedObject({ question: scalar.default(""), reply: scalar }))
  .max(MAX_EXAMPLES)
  .nullish()
  .transform((list) => list ?? []);
const history = z
  .array(
    foldedObject({
      role: z
        .string()
        .trim()
        .toLowerCase()
        .pipe(z.enum(["user", "assistant"])),
      content: scalar,
    }),
  )
  .max(MAX_HISTORY)
  .nullish();

export const judgeName = z
  .string()
  .trim()
  .regex(/^embedded$|^[^\s:]+:\S/i, "expected embedded, or PROVIDER:MODEL");

export const assertionSchema = foldedObject({
  type: z.string().trim().toLowerCase(),
  value: z.unknown().optional(),
  transform: z.unknown().optional(),
  rule: rule.transform((text) => text ?? undefined),
  examples: foldedObject({ pass: exchanges, fail: exchanges }).optional(),
});
const assertions = z.array(assertionSchema).max(MAX_CHECKS).default([]);
const vars = z.preprocess((value) => foldKeys(value, 1), z.record(z.string(), scalar)).default({});

/** Keys in lower case. What promptfoo has beyond these, such as `providers`, is let be. */
const fileSchema = foldedObject({
  version: formatVersion.optional(),
  description: scalar.default(""),
  persona: scalar.default("soul"),
  samples,
  threshold: share.optional(),
  evaluateoptions: foldedObject({ repeat: samples }).optional(),
  judge: judgeName.nullish(),
  prompt: z.unknown().optional(),
  defaulttest: foldedObject({ vars, rule, assert: assertions }).optional(),
  tests: z
    .array(
      z.preprocess(
        (test) => (typeof test === "string" ? { question: test } : test),
        foldedObject({
          question: scalar.optional(),
          vars,
          rule,
          history,
          assert: assertions,
          hidden: z.boolean().optional(),
        }),
      ),
    )
    .max(MAX_TESTS)
    .default([]),
});

/** promptfoo's first prompt with the variables filled in; or the only variable; or the one that names a question. */
function questionOf(values: Record<string, string>, prompt: unknown): string | undefined {
  if (typeof prompt === "string" && prompt.includes("{{")) return fill(prompt, values);
  const names = Object.keys(values);
  return values[(names.length === 1 ? names[0] : findQuestionColumn(names)) ?? "question"];
}

function needsServer(name: string): never {
  throw new AppError("suite_reads_files", 422, [
    `This test set reads ${name}, so it is edited as YAML. It is checked when you save.`,
    `这个测试集会读取 ${name}，所以只能以 YAML 编辑，保存时会检查。`,
  ]);
}

const NO_FILES: SuiteFiles = { text: needsServer, data: needsServer, tests: needsServer };

/** `file` names it in errors, each of which has its line. The browser has no `files`. */
export function parseSuite(text: string, name: string, file: string, files = NO_FILES): Suite {
  return toSuite(parseYaml(text), name, file, files);
}

export function toSuite(parsed: ParsedYaml, name: string, file: string, files: SuiteFiles): Suite {
  if ("problem" in parsed) throw new AppError("bad_suite", 422, locateProblem(file, parsed.problem));
  const refuseAt =
    ({ path, place }: Origin): Refuse =>
    (reason) => {
      const text = place ? ([`${place[0]}: ${reason[0]}`, `${place[1]}：${reason[1]}`] as const) : reason;
      throw new AppError("bad_suite", 422, locateProblem(file, { line: parsed.lineOf(path), text }));
    };
  if (!isRecord(parsed.value))
    return refuseAt({ path: [] })(['a test set is a mapping with "tests"', "测试集应是含有“tests”的映射"]);
  const { suite: whole, origins } = inlineFiles(parsed.value, files, refuseAt);
  /** Takes a path in the suite with its files read in. */
  const at = (...path: PropertyKey[]): Refuse => {
    const origin = path[0] === "tests" ? origins[Number(path[1])] : undefined;
    return refuseAt(origin ? { place: origin.place, path: [...origin.path, ...path.slice(2)] } : { path });
  };
  const { data: suite, error } = fileSchema.safeParse(whole);
  if (!suite) {
    const { path = [], message = "" } = error.issues[0] ?? {};
    return at(...path)([`correct "${path.join(".")}" (${message})`, `请更正“${path.join(".")}”（${message}）`]);
  }

  const shared = suite.defaulttest?.assert ?? [];
  const usesVariables = ({ value }: (typeof shared)[number]): boolean =>
    typeof value === "string" && /\{\{\s*\w+\s*\}\}/.test(value);
  const sharedChecks = (wanted: boolean, values: Record<string, string>): Check[] =>
    shared.flatMap((check, place) =>
      usesVariables(check) === wanted
        ? toCheck(
            { ...check, rule: check.rule || suite.defaulttest?.rule || undefined },
            values,
            at("defaultTest", "assert", place),
          )
        : [],
    );
  const tests = suite.tests.map((test, index): SuiteTest => {
    const values = { ...suite.defaulttest?.vars, ...test.vars };
    const question = (test.question ?? questionOf(values, suite.prompt))?.trim();
    if (!question) {
      return at(
        "tests",
        index,
      )([
        'this test needs "vars: {question: …}", or in a CSV a "question" column',
        "这个测试缺少“vars: {question: …}”；在 CSV 中则是“问题”列",
      ]);
    }
    const own = test.assert.map((check, place) => toCheck(check, values, at("tests", index, "assert", place)));
    const named = test.rule || suite.defaulttest?.rule;
    return {
      question,
      checks: [...sharedChecks(true, values), ...own],
      hidden: test.hidden,
      ...(named && { rule: named }),
      ...(test.history?.length ? { history: test.history } : {}),
    };
  });
  const { description, persona, threshold = null } = suite;
  return {
    name,
    description,
    persona,
    samples: suite.samples ?? suite.evaluateoptions?.repeat ?? 3,
    threshold,
    ...(suite.judge && { judge: suite.judge }),
    checks: sharedChecks(false, {}),
    tests,
  };
}
