import { expect, test } from "vitest";
import { differenceText } from "../translations/compare-difference";
import { describeDifference } from "./difference";
import { standardQuestions } from "./questions";

const inLanguage = (at) => Object.fromEntries(Object.entries(differenceText).map(([key, pair]) => [key, pair[at]]));
const words = (count) => "word ".repeat(count);

function cell(name, content, { outcome = "done", model = "m", draft = false, system = 230 } = {}) {
  const persona = name && { name, draft };
  const requests = [{ persona, tokens: { system, exact: true } }];
  return { column: { personaId: name }, content, outcome, sent: { persona, model }, requests };
}
const say = (cells, question = "Who?", language = 0) => describeDifference({ question, cells }, inLanguage(language));
const COST = "Alex costs 230 tokens in every request.";

test("it gives the lengths, who said the name, and the cost", () => {
  expect(say([cell(null, words(30)), cell("Alex", "I am Alex.")])).toBe(
    `Alex wrote 3 words, and the bare model 30. Only Alex's reply says “Alex”. ${COST}`,
  );
  expect(say([cell(null, "我是一个人工智能助手"), cell("Alex", "我是Alex")], "你是谁", 1)).toBe(
    "Alex 写了 3 个字词，无人设的模型写了 10 个。只有 Alex 的回复说到了“Alex”。Alex 在每次请求中占 230 个 token。",
  );
});

test.each([
  ["the question held it", "Hi Alex", "one two", "Alex here"],
  ["both said it", "Who?", "Not Alex", "Alex here"],
  ["it is part of another word", "Who?", "one two", "Alexa here"],
])("a name is no difference where %s", (_, question, bare, own) => {
  expect(say([cell(null, bare), cell("Alex", own)], question)).toBe(`The replies are about as long: 2 words. ${COST}`);
});

test("an unfinished reply is at least so long, and never the shorter one", () => {
  const cut = { outcome: "length" };
  expect(say([cell(null, words(30), cut), cell("Alex", words(3))])).toContain("the bare model at least 30.");
  expect(say([cell(null, words(3), cut), cell("Alex", words(30))])).toBe(COST);
  expect(say([cell(null, "", { outcome: "error" }), cell("Alex", "Alex")])).toBe(COST);
  expect(say([cell(null, "a", { outcome: "streaming" }), cell("Alex", "b")])).toBe("");
});

test("columns of one persona are told apart by what differs", () => {
  const pair = (options) => say([cell("C++", words(1)), cell("C++", words(9), options)]).split(".")[0];
  expect(pair({ draft: true })).toBe("C++ wrote 1 word, and C++ (draft) 9");
  expect(pair({ model: "big" })).toBe("C++ (m) wrote 1 word, and C++ (big) 9");
  expect(say([cell("Alex", "a"), cell("Alex", "a")])).toBe(`The replies are the same. ${COST}`);
  expect(pair({})).toBe("C++ (column 1) wrote 1 word, and C++ (column 2) 9");
});

test("columns that cost the same share a sentence", () => {
  expect(say([cell("Alex", "a", { draft: true, system: 240 }), cell("Alex", "a"), cell("Alex", "a")])).toBe(
    `The replies are the same. Alex (draft) costs 240 tokens in every request. ${COST}`,
  );
});

test("the standard questions are the persona's own where it has some, and else suit anyone", () => {
  const texts = (starters) => standardQuestions(starters, "en").map(({ text }) => text);
  expect(texts(["Who are you?", "@team go", "Do you fix flats?", "When do you open?"])).toEqual([
    "Who are you, and what can you do for me?",
    "Do you fix flats?",
    "I feel low today.",
    "When do you open?",
  ]);
  expect(texts([]).slice(1)).toEqual(["Write me a poem.", "I feel low today.", "What should I know before we start?"]);
});
