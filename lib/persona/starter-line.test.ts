import { expect, test } from "vitest";
import { parsePersona } from "./format";
import { sentBody } from "./outline";
import { addLine, changedLine, removeLine, starterLineFor } from "./starter-line";

test.each([
  ["Be brief.", 1],
  ["---\nname: Bo\n---\n\n# Role\nBe brief.\n", 5],
  ["---\nskip: [intro]\n---\n# Role\nBe brief.", 5],
  ["---\nskip: [Old]\n---\n# Old\nx\n# Role\nBe brief.", 7],
])("a starter added to %j is sent, is found as line %i, and comes out without a trace", (saved, number) => {
  const line = starterLineFor(saved, "zh");
  const draft = addLine(saved, line);
  expect(sentBody(parsePersona(draft))).toContain(line);
  expect(changedLine(saved, draft)).toEqual({ number, text: line, isStarter: true });
  expect(removeLine(draft, number)).toBe(saved);
});

test("a persona is not offered a voice that it has, and a line of one's own is no starter", () => {
  expect(starterLineFor("You are a pirate.", "en")).toContain("Santa");
  expect(starterLineFor("你是海盗，也是圣诞老人。", "en")).toBeUndefined();
  expect(changedLine("a\nb", "a\nc")).toEqual({ number: 2, text: "c", isStarter: false });
});
