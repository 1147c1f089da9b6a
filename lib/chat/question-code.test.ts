import { expect, test } from "vitest";
import { splitQuestion } from "./question-code";

const split = (question: string) => splitQuestion(question).map(({ kind, text }) => `${kind}:${text}`);

test.each([
  ["Is `a` or ``b`c`` **right**?", ["text:Is ", "code:a", "text: or ", "code:b`c", "text: **right**?"]],
  ["`a` `b`", ["code:a", "text: ", "code:b"]],
  ["Why?\n```py\nx = `1`\n```\n# Thanks", ["text:Why?", "block:```py\nx = `1`\n```", "text:# Thanks"]],
  ["````\n```\n````", ["block:````\n```\n````"]],
  ["~~~\r\na\r\n~~~\r\n", ["block:~~~\r\na\r\n~~~\r"]],
  ["```one line```", ["code:one line"]],
])("code is found in %j", (question, pieces) => {
  expect(split(question)).toEqual(pieces);
});

test.each(["it`s\nnot`", "```\nnever closed", "``", "<b>*a*</b> $x$ [a](b)\n\n  - c"])("%j stays as typed", (text) => {
  expect(split(text)).toEqual([`text:${text}`]);
});
