import fc from "fast-check";
import { expect, test } from "vitest";
import { mergeTexts } from "./merge";

test("edits in different places are both taken", () => {
  expect(mergeTexts("a\nb\nc\nd", "A\nb\nc\nd", "a\nb\nc\nD\ne")).toEqual({ text: "A\nb\nc\nD\ne", conflicts: 0 });
});

test("edits of one line are both kept, between markers", () => {
  const text = "a\n<<<<<<< editor\nmine\n=======\ntheirs\n>>>>>>> disk\nc";
  expect(mergeTexts("a\nb\nc", "a\nmine\nc", "a\ntheirs\nc")).toEqual({ text, conflicts: 1 });
});

test("no new line is lost, and a side that changed nothing changes nothing", () => {
  const text = (...own: string[]) =>
    fc.array(fc.constantFrom("a", "b", "c", "", ...own)).map((lines) => lines.join("\n"));
  fc.assert(
    fc.property(text(), text("m1", "m2"), text("t1", "t2"), (base, mine, theirs) => {
      const merged = mergeTexts(base, mine, theirs).text;
      for (const [line] of `${mine}\n${theirs}`.matchAll(/[mt]\d/g)) expect(merged).toContain(line);
      expect(mergeTexts(base, mine, base).text).toBe(mine);
      expect(mergeTexts(base, base, theirs).text).toBe(theirs);
    }),
    { seed: 7, numRuns: 300 },
  );
});
