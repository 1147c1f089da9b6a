import { expect, test } from "vitest";
import { splitText } from "./split";

test.each([
  ["One two.\n\nThree four. Five.", 16, ["One two.", "Three four.", "Five."]],
  ["第一句话在这里。第二句话在这里。", 10, ["第一句话在这里。", "第二句话在这里。"]],
  ["if (a) {\n  b();\n}", 12, ["if (a) {", "  b();\n}"]],
  ["abcdefgh", 4, ["abcd", "efgh"]],
  ["ab👩‍👩‍👧c", 9, ["ab", "👩‍👩‍👧c"]],
  [" \n ", 4, []],
])("splits %j at its best break", (text, limit, parts) => {
  expect(splitText(text, limit)).toEqual(parts);
});

test("loses nothing but white space, and every part fits and is whole", () => {
  const text = `${"😀".repeat(50)}${" ".repeat(90)}e${"\u0301".repeat(70)}${"Some words. 汉字，".repeat(30)}`;
  for (let limit = 3; limit < 60; limit++) {
    const parts = splitText(text, limit);
    expect(parts.filter((part) => part.length > limit || !part.trim() || !part.isWellFormed())).toEqual([]);
    expect(parts.join("").replace(/\s/g, "")).toBe(text.replace(/\s/g, ""));
  }
});
