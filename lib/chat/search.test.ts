import fc from "fast-check";
import { expect, test } from "vitest";
import { bestMatch, holdsAll, parseQuery, placesOf, toSearchable } from "./search";

const message = (id, content, more = {}) => ({
  id,
  chatId: "c",
  parentId: null,
  createdAt: 1,
  role: "assistant",
  content,
  ...more,
});
const CHAT = toSearchable([
  message("q", "Should Kafka feed it?", { role: "user", attachments: [{ name: "plan.pdf" }] }),
  message("a", "Use PostgreSQL (c++ client).", {
    steps: [{ content: "Doing it **now**. Let me look at the İstanbul logs." }],
  }),
  message("b", "迁移之前，请先备份数据库。ＡＰＩ 不变。Kafka and postgres both."),
]);

test.each([
  ["postgres kafka", "b"],
  ["KAFKA   feed", "q"],
  ["logs", "a"],
  ["plan.pdf", "q"],
  ["(c++", "a"],
  ["数据库 迁移", "b"],
  ["数据库迁移", "b"],
  ["api ｋａｆｋａ", "b"],
  ['"kafka feed"', "q"],
  ["title logs", "a"],
  ["kafka, postgres?", "b"],
  ["迁移，备份", "b"],
  ['"it now"', "a"],
])("%j is found, in message %s", (query, id) => {
  const words = parseQuery(query);
  expect([holdsAll(words, "A title", CHAT), bestMatch(words, CHAT).id]).toEqual([true, id]);
});

test.each(["postgres redis", '"feed kafka"', "数据库删除", "pl.n", "“postgres kafka”"])("%j is not found", (query) => {
  expect(holdsAll(parseQuery(query), "A title", CHAT)).toBe(false);
});

test("an excerpt begins shortly before the match, and its words can be marked", () => {
  const words = parseQuery("logs use");
  const { excerpt } = bestMatch(words, CHAT);
  expect(excerpt).toBe("…at the İstanbul logs.\nUse PostgreSQL (c++ client).");
  expect(placesOf(words, excerpt).map((place) => excerpt.slice(...place))).toEqual(["logs", "Use"]);
});

test("any text finds itself", () => {
  const text = fc.oneof(
    fc.string(),
    fc.string({ unit: "grapheme" }),
    fc.string({ unit: fc.constantFrom(..."数据库迁移，。\\[]a“”") }),
  );
  fc.assert(
    fc.property(text, (typed) => holdsAll(parseQuery(typed), "", toSearchable([message("m", typed)]))),
    { seed: 15, numRuns: 400 },
  );
});
