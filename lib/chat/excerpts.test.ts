import fc from "fast-check";
import { expect, test } from "vitest";
import { sentText } from "./attachments";
import { describeUnits, firstThatFit, parseUnits, tokensOf, unitStarts } from "./excerpts";
import { bestPassages } from "./passages";

function paged(pages: string[]) {
  const pageStarts = pages.map((_, at) => pages.slice(0, at).join("").length + 2 * at);
  return { kind: "text" as const, name: "a.pdf", text: pages.join("\n\n"), pageStarts };
}
const only = (file, typed) => ({
  ...file,
  excerpt: { by: "pages", spans: parseUnits(typed, unitStarts(file), file.text.length) },
});
const FILLER = "The staff keep the rooms in good order, and write down what they have done. ".repeat(30);

test("pages are numbered, and whatever is left out is marked", () => {
  const file = paged(["one", "", "three", "four", "five"]);
  expect(sentText(file)).toBe("[page 1]\none\n[page 3]\nthree\n[page 4]\nfour\n[page 5]\nfive");
  expect(sentText(only(file, "4, 1"))).toBe("[page 1]\none\n[…]\n[page 4]\nfour\n[…]");
  expect(sentText(only({ kind: "text", name: "a", text: "a\n  b\nc\n" }, "2-"))).toBe("[…]\n  b\nc");
});

test.each([
  ["1-3, 5", "1–3, 5"],
  ["５，１ － ２、3", "1–3, 5"],
  ["2到4", "2–4"],
  ["4-", "4–5"],
  ["", undefined],
  ["0", undefined],
  ["3-2", undefined],
  ["6", undefined],
  ["one", undefined],
])("the pages %j are %j", (typed, described) => {
  const file = paged(["a", "b", "c", "d", "e"]);
  const { spans } = only(file, typed).excerpt;
  expect(spans && describeUnits(spans, file.pageStarts)).toBe(described);
});

test("the first pages that fit are as many as fit", () => {
  const file = paged(Array(20).fill(FILLER));
  const three = tokensOf(only(file, "1-3"));
  const described = (tokens) => describeUnits(firstThatFit(file, file.pageStarts, tokens), file.pageStarts);
  expect([described(three), described(three - 1), described(1), described(1e6)]).toEqual(["1–3", "1–2", "1", "1–20"]);
});

test.each([
  ["How often are the boilers inspected?", FILLER, "An engineer inspects each boiler every 90 days."],
  ["锅炉多久检查一次？", "员工保持房间整洁，并记录当天完成的工作。".repeat(40), "工程师每九十天检查一次锅炉。"],
])("the passages for %j hold its answer, and little else", (question, filler, fact) => {
  const file = paged(Array.from({ length: 30 }, (_, at) => (at === 16 ? filler + fact + filler : filler)));
  const { spans, isMatch } = bestPassages(file, question, 2000);
  expect([isMatch, describeUnits(spans, file.pageStarts)]).toEqual([true, "17"]);
  expect(sentText({ ...file, excerpt: { by: "passages", spans } })).toContain(fact);
  const start = bestPassages(file, "Summarise this", 2000);
  expect([start.isMatch, start.spans.length, start.spans[0][0]]).toEqual([false, 1, 0]);
  expect(tokensOf({ ...file, excerpt: { by: "passages", spans: start.spans } })).toBeLessThan(2050);
});

test("with room for all, passages lose nothing and split no character", () => {
  const text = fc.array(fc.constantFrom("word ", "。", "\n\n", "😀", "汉字", "x".repeat(900), "😀".repeat(400)), {
    minLength: 1,
    maxLength: 60,
  });
  fc.assert(
    fc.property(text, fc.string(), fc.integer({ min: 1, max: 900 }), (pieces, question, tokens) => {
      const file = { kind: "text" as const, name: "a", text: pieces.join("") };
      expect(bestPassages(file, "", 1e9).spans).toEqual([[0, file.text.length]]);
      for (const span of bestPassages(file, question, tokens).spans)
        expect(file.text.slice(...span).isWellFormed()).toBe(true);
    }),
    { seed: 15, numRuns: 60 },
  );
});
