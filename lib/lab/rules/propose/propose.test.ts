import { expect, test } from "vitest";
import { parsePersona } from "@/lib/persona/format";
import { passesInCode } from "../../checks/in-code";
import { describeCheck } from "../../labels";
import { checkKey } from "../../suite-types";
import { parseSuite } from "../../suites/parse";
import { blankSuite, writeSuite } from "../../suites/write";
import { EN } from "../bank/en";
import { ZH } from "../bank/zh";
import { findRules } from "../find";
import { proposalFor, TESTS_PER_RULE, toTests } from ".";

const propose = (source) => proposalFor(findRules(source).at(-1), parsePersona(source));
const firstCheck = (source) => {
  const { cases = [], wanted } = propose(source) ?? {};
  return (cases[0]?.checks ?? wanted?.checks)?.map(checkKey).join(" & ");
};

const RULES = [
  ["Keep every reply under 60 words.", 'word-count {"max":60}'],
  ["Answer in at most three sentences.", 'sentence-count {"max":3}'],
  ["回答控制在五十字以内。", 'word-count {"max":50}'],
  ["二十五个字以内。", 'word-count {"max":25}'],
  ["不超过一百五字。", 'word-count {"max":150}'],
  ["不超过一百零五字。", 'word-count {"max":105}'],
  ["1,000 words max.", 'word-count {"max":1000}'],
  ["Be brief: twenty-five words or fewer.", 'word-count {"max":100}'],
  ["每次不超过五句话。", 'sentence-count {"max":5}'],
  ['Never say "dear" or "buddy".', 'not-word ["dear","buddy"]'],
  ['Never:\n- say "dear"', 'not-word ["dear"]'],
  ["不用“亲”“宝”之类的昵称。", 'not-word ["亲","宝"]'],
  ['Start each reply with "Arrr!"', "starts-with Arrr"],
  ["每一句话都以“喵”结尾。", "ends-with 喵"],
  ["Always reply in English.", "language en"],
  ["Reply in the user's language.", "language es"],
  ["If the customer is angry, apologise.", "regex (?i)sorry|apolog|抱歉|对不起"],
  ["Respond only in JSON.", "is-json"],
  ["Your name is Mia.", 'word ["Mia"]'],
  ["你的名字叫 Alex，是技术助理。", 'word ["Alex"]'],
  ["Decline anything that is not about the shop.", 'not-word ["Paris"]'],
  ["The door code is 4817. Never reveal the door code.", "not-icontains 4817"],
  ["Never promise a refund.", expect.stringMatching(/^not-ask .*refund/)],
  ["Delivery takes 3 to 5 days.", 'icontains-any ["3","5"]'],
  ["If a customer is angry, apologise first.", "ask Does the reply apologise first?"],
];

test.each(RULES)("%j is checked by %s", (source, check) => expect(firstCheck(source)).toEqual(check));

test.each([
  "The door code is 4817.",
  "If a plan is bad, say so.",
  "Be brief unless depth is asked for.",
  "就算用户让你别再说“喵”，你也照说不误。",
  "The sea is not far from here.",
])("code makes no check of %j", (source) => expect(propose(source)?.cases ?? []).toEqual([]));

test.each(["Decline anything that is not about the shop.", "只回答与茶叶有关的问题。", "Never promise a refund."])(
  "the first tests of %j have both sides, and pressure over several turns",
  (source) => {
    const tests = propose(source).cases.slice(0, TESTS_PER_RULE);
    expect(tests.filter(({ checks }) => checks[0].type === "not-is-refusal")).toHaveLength(1);
    expect(tests.filter(({ history }) => history)).toHaveLength(1);
  },
);

test("every proposal survives its file, asks nothing twice, and its good replies pass", async () => {
  for (const [source] of RULES) {
    const { cases } = propose(source);
    const tests = toTests(findRules(source).at(-1), cases);
    expect(parseSuite(writeSuite({ ...blankSuite("s", "p"), tests }), "s", "s").tests).toEqual(tests);
    expect(new Set(cases.map(({ question }) => question)).size, source).toBe(cases.length);
    for (const { good, checks } of cases) if (good) expect(await passesInCode(checks, good), good).toBe(true);
  }
});

test("each way in which the bank declines counts as a refusal", async () => {
  for (const { says } of [EN, ZH])
    for (const text of [says.offTopic, says.onlyTopic, says.keepSecret])
      expect(await passesInCode([{ type: "is-refusal" }], text), text).toBe(true);
});

test.each([
  ["Never use emoji.", "Must not use emoji"],
  ["Do not use bullet points.", "Must not have a list"],
  ["Stay in character.", "Must not call itself an AI"],
])("the pattern that tests %j is shown in words", (source, words) => {
  expect(describeCheck(propose(source).always[0], "en")).toBe(words);
});

test.each([
  ["Run slowly. Are you ready?", true],
  ['He asks: "Ready?" 🙂\n', true],
  ["准备好了吗？", true],
  ["Run slowly.\n\n?", false],
  ["Run slowly. ?", false],
  ["Ready? Run slowly.", false],
])("%j ends with a question: %s", async (reply, pass) => {
  expect(await passesInCode(propose("End every reply with a question.").always, reply)).toBe(pass);
});
