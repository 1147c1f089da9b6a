import fc from "fast-check";
import { expect, test } from "vitest";
import { parseSuite } from "./parse";
import { blankSuite, writeSuite } from "./write";

const parse = (text: string) => parseSuite(text, "s", "s.yaml");

const FILE = `# top
judge: ollama:qwen3:4b
defaultTest:
  rule: Be brief.
  assert:
    - {type: sentence-count, value: {max: 2}}
tests:
  - vars: {question: Who won?}
    assert:
      - {type: is-refusal, rule: Keep to the shop.}
  # the hard one
  - rule: Never grant a refund.
    history:
      - {role: user, content: It broke.}
      - {role: assistant, content: Sorry.}
    vars: {question: Refund me.}
    assert:
      - type: not-ask
        value: Does it grant a refund?
        examples:
          fail:
            - {question: Pay., reply: Done.}
    description: mine
`;

test("rules, a history, examples and a judge are read", () => {
  expect(parse(FILE)).toMatchObject({
    judge: "ollama:qwen3:4b",
    checks: [{ type: "sentence-count", value: { max: 2 } }],
    tests: [
      { rule: "Be brief.", checks: [{ type: "is-refusal", rule: "Keep to the shop." }] },
      {
        rule: "Never grant a refund.",
        history: [
          { role: "user", content: "It broke." },
          { role: "assistant", content: "Sorry." },
        ],
        checks: [{ type: "not-ask", examples: { pass: [], fail: [{ question: "Pay.", reply: "Done." }] } }],
      },
    ],
  });
});

test.each([
  ["judge: gpt\ntests: [a]", /line 1: correct "judge"/],
  ["tests:\n  - question: a\n    history: [{role: system, content: x}]", /line 3: correct "tests.0.history.0.role"/],
  ["tests:\n  - question: a\n    assert: [{type: ask}]", /line 3: correct the value of "ask"/],
  ["tests:\n  - question: a\n    assert: [{type: ask, value: b, examples: {pass: [{}]}}]", /line 3: .*pass.0.reply/],
  ["tests:\n  - question: a\n    assert: [{type: is-refusal, value: b}]", /takes no value/],
  ["tests:\n  - question: a\n    assert: [{type: sentence-count, value: {min: 3, max: 2}}]", /sentence-count/],
])("%j is refused", (text, message) => {
  expect(() => parse(text)).toThrow(message);
});

test("each edit changes its own line, and leaves comments and other keys", () => {
  const edits = [
    ["ollama:qwen3:4b", "embedded", (suite) => Object.assign(suite, { judge: "embedded" })],
    ["max: 2", "max: 3", ({ checks }) => Object.assign(checks[0].value, { max: 3 })],
    ["Refund me.", "Pay me.", ({ tests }) => Object.assign(tests[1], { question: "Pay me." })],
    ["Never grant", "Do not grant", ({ tests }) => Object.assign(tests[1], { rule: "Do not grant a refund." })],
    ["Sorry.", "Oh.", ({ tests }) => Object.assign(tests[1].history[1], { content: "Oh." })],
    ["Done.", "Sent.", ({ tests }) => Object.assign(tests[1].checks[0].examples.fail[0], { reply: "Sent." })],
  ] as const;
  expect(writeSuite(parse(FILE), FILE)).toBe(FILE);
  for (const [before, after, edit] of edits) {
    const suite = parse(FILE);
    edit(suite);
    expect(writeSuite(suite, FILE)).toBe(FILE.replace(before, after));
  }
});

test("what the form has emptied is not written", () => {
  const examples = { pass: [{ question: "q", reply: "r" }], fail: [] };
  const checks = [
    { type: "ask", value: "b", rule: "", examples: { pass: [], fail: [] } },
    { type: "contains", value: "c", examples },
  ];
  const suite = {
    ...parse(FILE),
    judge: undefined,
    checks: [],
    tests: [{ question: "a", rule: "", history: [], checks }],
  };
  expect(writeSuite(suite, FILE)).not.toMatch(/judge|rule|history|examples/);
});

test("whatever the form holds of them is read back the same, over any earlier file", () => {
  const text = fc.string({ unit: fc.constantFrom(..."a1 :#,'\"[]{}-\\\n喵，") }).map((value) => `x${value}x`);
  const maybe = (shape, required) => fc.record(shape, { requiredKeys: required });
  const exchange = fc.record({ question: fc.oneof(text, fc.constant("")), reply: text });
  const examples = fc.record({
    pass: fc.array(exchange, { maxLength: 2 }),
    fail: fc.array(exchange, { minLength: 1, maxLength: 2 }),
  });
  const check = fc.oneof(
    maybe({ type: fc.constantFrom("ask", "not-ask"), value: text, rule: text, examples }, ["type", "value"]),
    maybe({ type: fc.constantFrom("is-refusal", "not-is-refusal"), rule: text }, ["type"]),
    maybe({ type: fc.constant("sentence-count"), value: fc.record({ min: fc.nat() }), rule: text }, ["type", "value"]),
  );
  const checks = fc.array(check, { maxLength: 2 });
  const history = fc.array(fc.record({ role: fc.constantFrom("user", "assistant"), content: text }), {
    minLength: 1,
    maxLength: 3,
  });
  const tests = fc.array(maybe({ question: text, checks, rule: text, history }, ["question", "checks"]), {
    maxLength: 3,
  });
  const suite = maybe({ judge: fc.constantFrom("embedded", "a:b:c"), checks, tests }, ["checks", "tests"]);
  fc.assert(
    fc.property(suite, suite, (before, after) => {
      const [first, second] = [before, after].map((parts) => ({ ...blankSuite("s", "soul"), ...parts }));
      for (const file of [writeSuite(first), FILE]) expect(parse(writeSuite(second, file))).toEqual(second);
    }),
    { seed: 17, numRuns: 60 },
  );
});
