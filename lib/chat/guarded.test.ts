import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { readArchive } from "./archive";
import { toRound } from "./history";
import { writeArchive } from "./write-archive";
import { writeMarkdown } from "./write-markdown";

const SAMPLE = readFileSync(new URL("../testing/fixtures/v3/guarded-chat.json", import.meta.url));

test("an export of version 4 keeps what was held, and whose the sentence is", () => {
  expect(JSON.parse(writeArchive(readArchive(SAMPLE)))).toEqual(JSON.parse(SAMPLE));
});

test("Markdown marks the author's sentence, and held replies enter neither it nor the history", () => {
  const [{ messages }] = readArchive(SAMPLE);
  const text = writeMarkdown("T", messages, { user: "You", assistant: "Mira" });
  expect(text).toMatch(/by the persona's author.*\n\nPlease write to billing/);
  expect(writeMarkdown("T", messages, { user: "你", assistant: "Mira" })).toContain("人设作者写的");
  expect(text + JSON.stringify(toRound("Refund me.", messages[1]))).not.toContain("Refunded!");
});
