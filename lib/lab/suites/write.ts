import { Document, isMap, isScalar, isSeq, type Node, parseDocument, type YAMLMap } from "yaml";
import { isRecord, type ParsedYaml } from "@/lib/text/yaml";
import type { Suite, SuiteTest } from "../suite-types";
import { checkNode, PRINT, testNode } from "./nodes";
import { MAX_TESTS, parseSuite } from "./parse";

const same = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);
const essence = ({ question, checks, hidden, rule, history }: SuiteTest): unknown => [
  question,
  checks,
  hidden ?? false,
  rule ?? "",
  history ?? [],
];

function read(text: string): Suite | undefined {
  try {
    return parseSuite(text, "", "");
  } catch {
    return undefined;
  }
}

const OWN_KEYS = ["question", "vars", "rule", "history", "assert", "hidden"];

/** Gives an edited test the comment above it, and the keys that the form does not show. */
function inherit(node: Node, from: unknown): Node {
  if (!isMap(node) || !isMap(from)) return node;
  node.items.push(...from.items.filter(({ key }) => !OWN_KEYS.includes(String(key).toLowerCase())));
  return Object.assign(node, {
    commentBefore: from.commentBefore,
    comment: from.comment,
    spaceBefore: from.spaceBefore,
  });
}

function testNodes(document: Document, tests: SuiteTest[], old: SuiteTest[], nodes: unknown[]): unknown[] {
  const unused = new Map(old.entries());
  const claim = (fits: (known: SuiteTest, at: number) => boolean): unknown => {
    const [at] = [...unused].find(([place, known]) => fits(known, place)) ?? [];
    return at !== undefined && unused.delete(at) ? nodes[at] : undefined;
  };
  const unchanged = tests.map((test) =>
    claim((known) => known.question === test.question && same(essence(known), essence(test))),
  );
  const before = tests.map((test, at) => unchanged[at] ?? claim(({ question }) => question === test.question));
  return tests.map((test, at) => {
    if (unchanged[at]) return unchanged[at];
    // A reworded question is known by its place and its checks.
    const from = before[at] ?? claim(({ checks }, place) => place === at && same(checks, test.checks));
    return inherit(testNode(document, test), from);
  });
}

/** `old` is what the document held. What has not changed keeps its node, and so its comments and other keys. */
function writeInto(document: Document, suite: Suite, old?: Suite): string {
  for (const key of ["description", "persona", "samples", "threshold", "judge"] as const) {
    if ((suite[key] ?? "") === "") document.delete(key);
    else if (suite[key] !== old?.[key]) document.set(key, suite[key]);
  }
  if (!same(suite.checks, old?.checks)) {
    const inherited = document.getIn(["defaultTest", "rule"]);
    const checks = suite.checks.map((check) => (check.rule === inherited ? { ...check, rule: undefined } : check));
    const assert = document.createNode(checks.map((check) => checkNode(document, check)));
    if (isMap(document.get("defaultTest"))) document.setIn(["defaultTest", "assert"], assert);
    else document.set("defaultTest", document.createNode({ assert }));
  }

  const list = document.get("tests");
  const items = testNodes(document, suite.tests, old?.tests ?? [], isSeq(list) ? list.items : []);
  if (isSeq(list)) Object.assign(list, { items, flow: false });
  else document.set("tests", document.createNode(items));
  return document.toString(PRINT);
}

/** The suite as YAML, written over its file where reading that back gives the same suite, and else afresh. */
export function writeSuite(suite: Suite, file = ""): string {
  const fresh = writeInto(new Document<YAMLMap>({ version: 1 }), suite);
  const [document, old] = [parseDocument(file), read(file)];
  if (!old || document.errors.length > 0 || !isMap(document.contents)) return fresh;
  try {
    const edited = writeInto(document, suite, old);
    const [kept, wanted] = [read(edited), read(fresh)].map(
      (parsed) => parsed && { ...parsed, tests: parsed.tests.map(essence) },
    );
    return same(kept, wanted) ? edited : fresh;
  } catch {
    // An alias lost its anchor.
    return fresh;
  }
}

/** Leaves all else as it is written, so that a suite which reads files goes on reading them. */
function appendQuestion(file: string, question: string): string | undefined {
  const document = parseDocument(file);
  const tests = document.get("tests", true);
  if (document.errors.length > 0 || !(isSeq(tests) || isScalar(tests))) return undefined;
  const list = isSeq(tests) ? tests : document.createNode(tests.value ? [tests.value] : []);
  document.set("tests", Object.assign(list, { flow: false }));
  document.addIn(["tests"], document.createNode({ question }));
  return document.toString(PRINT);
}

/**
 * Where the file ends with its list of tests, one more line is all that it needs, and a long file is not parsed again.
 * Undefined for any other file, and for a question that could be refused or read as something else.
 */
export function appendAsText(suite: Suite, question: string, file: string, parsed: ParsedYaml): string | undefined {
  const tests = "value" in parsed && isRecord(parsed.value) ? parsed.value.tests : undefined;
  if (!("value" in parsed) || !Array.isArray(tests) || !isRecord(tests.at(-1))) return undefined;
  if (suite.tests.length >= MAX_TESTS || suite.tests.some((test) => test.question === question)) return undefined;
  if (/\{\{|file:\/\//.test(file + question) || !file.endsWith("\n")) return undefined;
  const [last = "", ...below] = file.split("\n").slice(parsed.lineOf(["tests", tests.length - 1]) - 1);
  const indent = /^( *)- /.exec(last)?.[1];
  if (indent === undefined || !below.every((line) => line === "" || line.startsWith(`${indent} `))) return undefined;
  return `${file}${indent}- vars: {question: ${JSON.stringify(question)}}\n`;
}

/** `suite` is what `file` holds. */
export function withQuestion(suite: Suite, question: string, file?: string): string {
  if (file !== undefined && suite.tests.some((test) => test.question === question)) return file;
  const appended = file !== undefined && !read(file) ? appendQuestion(file, question) : undefined;
  return appended ?? writeSuite({ ...suite, tests: [...suite.tests, { question, checks: [] }] }, file);
}

export function blankSuite(name: string, persona: string): Suite {
  return { name, description: "", persona, samples: 3, threshold: null, checks: [], tests: [] };
}
