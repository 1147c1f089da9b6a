import { expect, test } from "vitest";
import { CallText } from "./call-text";

function read(reply: string) {
  const [whole, streamed] = [[reply], [...reply]].map((pieces) => {
    const reader = new CallText();
    return { text: pieces.map((piece) => reader.push(piece)).join("") + reader.end(), calls: reader.calls };
  });
  expect(streamed).toEqual(whole);
  return whole;
}

test("reads several calls after text, the last without its closing tag", () => {
  const reply =
    'One moment.\n<tool_call>\n{"name": "a", "arguments": {"x": "猫"}}\n</tool_call>\n<tool_call>\n{"name": "b"}';
  expect(read(reply)).toEqual({
    text: "One moment.",
    calls: [
      { name: "a", arguments: '{"x":"猫"}' },
      { name: "b", arguments: "{}" },
    ],
  });
});

test("reads a list of calls, and takes an empty list for none", () => {
  expect(read('<tool_call>[{"name": "a", "arguments": {"x": 1}}, {"name": "b"}]</tool_call>').calls).toEqual([
    { name: "a", arguments: '{"x":1}' },
    { name: "b", arguments: "{}" },
  ]);
  expect(read("Hello.<tool_call>[]</tool_call>")).toEqual({ text: "Hello.", calls: [] });
});

test("passes on broken arguments as written", () => {
  expect(read('<tool_call>\n{"name": "a", "arguments": {x: 1\n</tool_call>').calls).toEqual([
    { name: "a", arguments: "{x: 1" },
  ]);
});

test.each(["1 < 2 <tool", "a\n\nb\n", "<tool_call>no name</tool_call> and on"])("leaves %j as text", (text) => {
  expect(read(text)).toEqual({ text, calls: [] });
});
