import { expect, test } from "vitest";
import { alignWords } from "./align";

/** Each word as "text:start" and what stands there. */
const place = (words, shown) =>
  alignWords(words, shown).map((runs) =>
    runs.map(({ text, start, end }) => `${text}:${start} ${shown[text].slice(start, end)}`).join("+"),
  );

test("marks that are not drawn get no place, and a word may span elements", () => {
  expect(place(["#", " Hi", "\n**", "Al", "**ex", " don't"], ["Hi", "Al", "ex don't"])).toEqual([
    "",
    "0:0 Hi",
    "",
    "1:0 Al",
    "2:0 ex",
    "2:3 don't",
  ]);
});

test("a link's address, an item's number and a fence's language take no word's place", () => {
  expect(place(["[a](https://x.org/", "docs", ")", " docs"], ["a", " docs"]).slice(1)).toEqual(["", "", "1:1 docs"]);
  expect(place(["1", ".", " 1", " egg"], ["1 egg"])).toEqual(["", "", "0:0 1", "0:2 egg"]);
  expect(place(["```", "python", "\npython", " x\n```"], ["python", " x"]).slice(1, 3)).toEqual(["", "0:0 python"]);
});

test("Chinese words, emoji and repeated words keep their own places", () => {
  expect(place(["我是", "**", "小明", "**", "😀", "小明"], ["我是", "小明", "😀小明"])).toEqual([
    "0:0 我是",
    "",
    "1:0 小明",
    "",
    "2:0 😀",
    "2:2 小明",
  ]);
});
