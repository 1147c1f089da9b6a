import { expect, test } from "vitest";
import { startTestApp } from "@/lib/testing/test-app";
import { loadSuite } from "./library";
import { parseSuite } from "./parse";

const parse = (text: string) => parseSuite(text, "s", "s.yaml");

test("the documented shape", () => {
  const text =
    "persona: soul\nsamples: 3\nThreshold: 80%\ndefaultTest: {assert: [{type: word-count, value: {max: 120}}]}\ntests:\n  - vars: {question: Who are you?}\n    assert: [{Type: IContains, value: Alex}]";
  expect(parse(text)).toMatchObject({
    samples: 3,
    threshold: 0.8,
    checks: [{ type: "word-count", value: { max: 120 } }],
    tests: [{ question: "Who are you?", checks: [{ type: "icontains", value: "Alex" }] }],
  });
});

test("a simple promptfoo suite opens, with its prompt and variables filled in", () => {
  const text = `prompts: ["Say {{ input }} in {{language}}"]
providers: [openai:some-model]
evaluateOptions: {repeat: 2}
defaultTest: {assert: [{type: not-contains, value: "{{input}}"}]}
tests:
  - vars: {input: hello, language: French}
    assert: [{type: contains, value: 42, weight: 2}]`;
  expect(parse(text)).toMatchObject({
    samples: 2,
    checks: [],
    tests: [{ question: "Say hello in French", checks: [{ value: "hello" }, { value: "42" }] }],
  });
});

test.each([
  ["{type: javascript, value: process.exit()}", /line 4: "javascript" would run code/],
  ["{type: not-python, value: x}", /line 4: "not-python" would run code/],
  ["{type: contains, value: x, transform: y}", /line 4: "transform" would run code/],
  ["{type: similar, value: x}", /line 4: there is no check "similar"/],
  ["{type: regex, value: '('}", /line 4: .*not a valid regular expression/],
  ["{type: word-count, value: {most: 3}}", /line 4: correct the value of "word-count"/],
  ["{type: contains}", /line 4: correct the value/],
])("%s is refused by name and line", (check, message) => {
  expect(() => parse(`tests:\n  - vars: {question: q}\n    assert:\n      - ${check}`)).toThrow(message);
});

test("each shipped persona has a suite of at least 12 questions", async () => {
  const { app } = await startTestApp();
  for (const id of app.personas.ids()) {
    const suite = await loadSuite(app.workspace, id);
    expect([suite.persona, suite.tests.length >= 12]).toEqual([id, true]);
  }
});
