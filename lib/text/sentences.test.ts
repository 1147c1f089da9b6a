import fc from "fast-check";
import { expect, test } from "vitest";
import { sentencesIn } from "./sentences";

const split = (text: string): string[] => sentencesIn(text).map(({ from, to }) => text.slice(from, to));

// A bar stands where a sentence ends.
test.each([
  "One.| Two!| Three?",
  "be brief.| never lie.",
  "Use a tool, e.g. Git.| Ask Dr. Wu.",
  "It costs 3.50 at example.com today.| Pay.",
  'Say "No. Never." and stop.| Go.',
  'He said "Stop."| Then he left.',
  "Run `a. B` first (see p. 3. Or not).| Go.",
  "Wait... what?| **Yes.**| Fine.",
  "A line\nthat goes on|\n\nA new paragraph",
  "1. First step.|\n2. Second step.",
  "你好。|我是团子！|你呢？",
  "他说：“好。走吧。”|我们就走了。",
  "不要说“你好。”这样的话。|记住。",
  "好吗?|好。",
  'A stray " mark.| Next.',
])("%j", (marked) => {
  expect(split(marked.replaceAll("|", ""))).toEqual(marked.split("|").map((sentence) => sentence.trim()));
});

test("no character is lost or repeated, and no sentence is blank", () => {
  fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom(...'aB1 .!?"()`*\n。！“”：喵😀'), size: "medium" }), (text) => {
      const sentences = split(text);
      expect(sentences.join("").replace(/\s/g, "")).toBe(text.replace(/\s/g, ""));
      expect(sentences.filter((one) => !one || one !== one.trim())).toEqual([]);
    }),
    { seed: 11, numRuns: 500 },
  );
});
