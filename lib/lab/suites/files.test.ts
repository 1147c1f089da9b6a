import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { startTestApp } from "@/lib/testing/test-app";
import { filesBeside } from "./beside";
import { loadSuite, loadSuiteAt } from "./library";
import { parseSuite } from "./parse";
import { readQuestions } from "./questions";

const FILES = {
  "cases.csv": 'ID,Question text,__expected,__expected2\n1,"Who, me?",icontains: Bo,\n2,Sum?,4,not-word: five\n',
  "more/cases.yaml": "- vars: {question: From YAML}\n  assert: [{type: contains, value: file://word.txt}]",
  "cases.jsonl": '{"vars": {"question": "From JSONL"}}\n',
  "word.txt": "Bo\n",
  "vars.yaml": "topic: figs",
  "prompt.txt": "Tell of {{topic}}\n---\nAnother",
  "default.yaml": "assert: [{type: is-json}]",
  "bad.csv": "question,__expected\nq,fine\nr,similar(0.8): x",
  "unnamed.csv": "a,b\nc,d",
};
const parse = (text: string) =>
  parseSuite(
    text,
    "s",
    "s.yaml",
    filesBeside((name) => FILES[name]),
  );
const CASES = [
  { question: "Who, me?", checks: [{ type: "icontains", value: "Bo" }] },
  {
    question: "Sum?",
    checks: [
      { type: "equals", value: "4" },
      { type: "not-word", value: "five" },
    ],
  },
];

test.each(["[file://cases.csv]", "file://cases.csv", "cases.csv", "[cases.csv]", "[file://./cases.csv]"])(
  "tests: %s",
  (tests) => {
    expect(parse(`tests: ${tests}`).tests).toEqual(CASES);
  },
);

test("files stand for tests, the default test, the prompt, variables and values", () => {
  expect(parse("tests: [plain, file://more/cases.yaml, file://cases.jsonl]").tests).toEqual([
    { question: "plain", checks: [] },
    { question: "From YAML", checks: [{ type: "contains", value: "Bo" }] },
    { question: "From JSONL", checks: [] },
  ]);
  const text =
    "prompts: [file://prompt.txt]\ndefaultTest: file://default.yaml\ntests: [{vars: file://vars.yaml}, {vars: {topic: file://word.txt}}]";
  expect(parse(text)).toMatchObject({
    checks: [{ type: "is-json" }],
    tests: [{ question: "Tell of figs" }, { question: "Tell of Bo" }],
  });
});

test.each([
  ["tests:\n- q\n- file://gone.csv", "line 3: there is no gone.csv beside the test set"],
  ["tests: file://../config.yaml", "../config.yaml is not beside the test set"],
  ["tests: file:///tmp/cases.csv", "/tmp/cases.csv is not beside the test set"],
  ["tests: file://more/*.yaml", "more/*.yaml is a pattern"],
  ["tests: file://make.py:tests", '"make.py:tests" would run code'],
  ["tests: huggingface://datasets/x", "huggingface://datasets/x is not beside"],
  ["tests: file://word.txt", "tests are not read from word.txt"],
  ["tests: [file://bad.csv]", 'bad.csv, line 3: there is no check "similar"'],
  ["tests: [file://unnamed.csv]", "unnamed.csv, line 2: this test needs"],
  ["prompts: [file://chat.json]", "chat.json is not read as a prompt"],
  ["scenarios: [file://x.yaml]", '"scenarios" are not read'],
  ["tests: [{question: q, assert: [{type: contains, value: file://x.js}]}]", '"x.js" would run code'],
])("%j is refused by name", (text, message) => {
  expect(() => parse(text)).toThrow(message);
});

test("a quoted version is taken", () => {
  expect(parse('version: "1"\ntests: [q]').tests).toHaveLength(1);
});

test("a suite reads its files in the workspace and by its path, and still does after a question is added", async () => {
  const files = { "suites/s.yaml": "# mine\ntests: file://cases.csv\n", "suites/cases.csv": FILES["cases.csv"] };
  const { app, fetch, workspace } = await startTestApp({ files });
  const file = join(workspace, "suites/s.yaml");
  expect(loadSuiteAt(file).tests).toEqual(CASES);
  for (const _ of [1, 2]) await fetch("/api/suites/s/questions", { json: { question: "New?" } });
  expect(readFileSync(file, "utf8")).toMatch(/^# mine.*file:\/\/cases.csv/s);
  expect((await loadSuite(app.workspace, "s")).tests).toEqual([...CASES, { question: "New?", checks: [] }]);
});

const questions = (text: string, column?: string) =>
  readQuestions(Buffer.from(text), column).map(({ question }) => question);

test("a pasted CSV has its question column found, and its __expected made into checks", () => {
  expect(readQuestions(Buffer.from(FILES["cases.csv"]))).toEqual(CASES);
  expect(questions("ID,Question text,Topic\n1,Who?,name")).toEqual(["Who?"]);
  expect(questions("Question ID\tUser question\n1\tWho?")).toEqual(["Who?"]);
  expect(() => questions("question,__expected\nq,python: 1")).toThrow('Line 2: "python" would run code');
});

test("where no column names the question it is asked for, and sentences with commas stay a list", () => {
  const table = "ID,Text,Topic\n1,Who?,name";
  expect(() => questions(table)).toThrow(expect.objectContaining({ details: { columns: ["ID", "Text", "Topic"] } }));
  expect([questions(table, "Text"), questions(table, "")]).toEqual([["Who?"], table.split("\n")]);
  expect(questions("1,Who?\n2,Why?", "Who?")).toEqual(["Who?", "Why?"]);
  for (const list of [
    ["Hi, who are you?", "Well, why?"],
    ["你好，你是谁？", "那么，为什么？"],
    ["Next question, please", "Why?"],
  ])
    expect(questions(list.join("\n"))).toEqual(list);
});
