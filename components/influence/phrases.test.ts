import { expect, test } from "vitest";
import { phrasesOf } from "./phrases";

test("neighbours are quoted together, but not across a line, and the strongest come first", () => {
  const words = ["Ask", " Beatrix", " Quill", "\nof", " 小", "咪"].map((text) => ({ text }));
  expect(phrasesOf(words, [5, 2, 1, 4])).toEqual(["小咪", "Beatrix Quill"]);
  expect(phrasesOf(words, [2, 3])).toEqual(["Quill", "of"]);
});
