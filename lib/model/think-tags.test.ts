import fc from "fast-check";
import { expect, test } from "vitest";
import { ThinkTags } from "./think-tags";

function read(pieces: string[], normally = true) {
  let reasoning = "";
  let answer = "";
  const tags = new ThinkTags((event) => {
    if (event.type === "text") answer += event.text;
    if (event.type === "reasoning") reasoning += event.text;
    if (event.type === "reclassify") [reasoning, answer] = [reasoning + answer, ""];
  });
  for (const piece of pieces) tags.push(piece);
  tags.end(normally);
  return [reasoning, answer];
}

test.each([
  ["<think>hmm</think>42", "hmm", "42"],
  ["hmm</think>42", "hmm", "42"],
  ["<think>你好", "你好", "你好"],
  ["\n<think>\n\n</think>\n\n42", "", "42"],
  ["<think>a</think>b</think>c", "a", "b</think>c"],
  ["Close it with `</think>`.", "", "Close it with `</think>`."],
  ["Write <think>this</think> so", "", "Write <think>this</think> so"],
  ...[
    "R1 ends its reasoning with the </think> tag, so split on it.",
    'Split on "</think>", or on </think>.',
    "它以“</think>”结尾，见 </think> 标签。",
    "The last word is </think>",
  ].map((text) => [text, "", text]),
  ["Is </think> a tag?\n</think>\n\nYes.", "Is </think> a tag?\n", "Yes."],
  ["hmm </think> \n42", "hmm ", "42"],
  ["hmm.</think> 42", "hmm.", "42"],
  ["hmm\n  </think> 42", "hmm\n  ", "42"],
  ["<think> hmm </think> 42", "hmm ", "42"],
  ["<think>\nIs </think> or `</think>` it?\n</think>\nYes.", "Is </think> or `</think>` it?\n", "Yes."],
  ["1 < 2 </thi", "", "1 < 2 </thi"],
  ["<th", "", "<th"],
])("%j reads the same whole and letter by letter", (text, reasoning, answer) => {
  expect(read([text])).toEqual([reasoning, answer]);
  expect(read([...text])).toEqual([reasoning, answer]);
});

test("reasoning that the reply limit cut is not passed off as an answer", () => {
  expect(read(["<think>hmm"], false)).toEqual(["hmm", ""]);
});

test("where the chunks are split never matters", () => {
  const pieces = fc.array(
    fc.constantFrom("<think>", "</think>", "<", "/", "think", ">", "</", " ", "\n", "`", "a", ".", '"'),
  );
  fc.assert(
    fc.property(pieces, (split) => void expect(read(split)).toEqual(read([split.join("")]))),
    { seed: 1, numRuns: 2000 },
  );
});
