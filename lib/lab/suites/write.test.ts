import fc from "fast-check";
import { expect, test } from "vitest";
import { SAVED_AS } from "@/lib/testing/encodings";
import { parseYaml } from "@/lib/text/yaml";
import { parseSuite } from "./parse";
import { readQuestions } from "./questions";
import { appendAsText, blankSuite, writeSuite } from "./write";

const parse = (text: string) => parseSuite(text, "s", "s.yaml");

test("whatever the form holds is read back the same", () => {
  const text = fc.string({ unit: fc.constantFrom(..."a1 :#,'\"[]{}-\\\n喵，") }).map((value) => `x${value}x`);
  const check = fc.oneof(
    fc.record({ type: fc.constantFrom("contains", "not-ends-with", "llm-rubric"), value: text }),
    fc.record({ type: fc.constant("contains-any"), value: fc.array(text, { minLength: 1 }) }),
    fc.record({ type: fc.constant("word-count"), value: fc.record({ max: fc.nat() }) }),
  );
  const checks = fc.array(check, { maxLength: 3 });
  const suite = fc.record({
    description: text,
    checks,
    tests: fc.array(fc.record({ question: text, checks }), { maxLength: 4 }),
  });
  fc.assert(
    fc.property(suite, suite, (before, after) => {
      const [first, second] = [before, after].map((parts) => ({ ...blankSuite("s", "soul"), ...parts }));
      expect(parse(writeSuite(second, writeSuite(first)))).toEqual(second);
    }),
    { seed: 17, numRuns: 100 },
  );
});

test("an edit keeps comments and the keys that we ignore", () => {
  const file = "# top\nproviders: [x]\ntests:\n  - vars: {question: a} # note\n    description: mine\n";
  const suite = parse(file);
  expect(writeSuite({ ...suite, tests: [...suite.tests, { question: "b", checks: [] }] }, file)).toBe(
    `${file}  - vars: {question: b}\n`,
  );
});

const append = (file, question) => appendAsText(parse(file), question, file, parseYaml(file));

test("a question that is added as one line is read back, after all that was there", () => {
  const files = fc.constantFrom(
    "tests:\n- question: a\n",
    "samples: 2\ntests:\n  - vars: {question: a}\n    assert:\n      - {type: contains, value: b}\n\n",
    "defaultTest: {vars: {city: Oslo}}\ntests:\n  - question: |\n      a\n      - b\n",
  );
  const questions = fc.string({ unit: fc.constantFrom(..."a1 :#,'\"[]}-\\\n\t喵😀") }).map((text) => `x${text}x`);
  fc.assert(
    fc.property(files, questions, (file, question) => {
      const before = parse(file);
      expect(parse(append(file, question))).toEqual({ ...before, tests: [...before.tests, { question, checks: [] }] });
    }),
    { seed: 17 },
  );
});

test.each([
  "tests:\n  - question: a\nsamples: 2\n",
  "tests: [{question: a}]\n",
  "tests:\n  - question: a",
  "prompts: ['Say {{word}}']\ntests:\n  - vars: {word: a}\n",
  "tests:\n  - question: b\n",
])("one line is not enough for %j", (file) => {
  expect(append(file, "b")).toBeUndefined();
});

test.each(Object.entries(SAVED_AS))("questions are read from a list or a CSV saved as %s", (_name, save) => {
  const texts = [
    "1. 你是谁，猫？\n\n- b, c\n",
    '编号;问题\n1;你是谁，猫？\n;\n2;"b, c"\n',
    "Question\n你是谁，猫？\nb, c\n",
  ];
  for (const text of texts)
    expect(readQuestions(save(text)).map(({ question }) => question)).toEqual(["你是谁，猫？", "b, c"]);
});
