import { expect, test } from "vitest";
import { findLines } from "./find-lines";

const line = (section, text) => ({ section, text, message: 0, start: 0, end: 0 });
const SOURCE =
  "---\nname: Bo\ngreeting: Hello there\n---\n\n# A\nBe brief.\nYou are {{char}}, of {{town}}.\n# B\nBe brief.\n";
const SENT = [
  line("persona:a", "Be brief."),
  line("persona:a", "You are Bo, of Ludlow."),
  line("persona:b", "Be brief."),
  line("memories", "Be brief."),
  line("greeting", "Hello there"),
];

test("twins, filled variables and the greeting are found, and an add-on's line is not", () => {
  expect(findLines(SOURCE, SENT)).toEqual([7, 8, 10, undefined, 3]);
});

test("a line is followed through edits around it, and lost when it is changed", () => {
  expect(findLines(SOURCE.replace("# A\n", "# Renamed\nNew.\n"), SENT)).toEqual([8, 9, 11, undefined, 3]);
  const edited = SOURCE.replace("Be brief.", "Be long.").replace("Hello", "Hi");
  expect(findLines(edited, SENT)).toEqual([undefined, 8, 10, undefined, undefined]);
});
