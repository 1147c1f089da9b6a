import { expect, test } from "vitest";
import { pairToolCalls } from "./rounds";

test("calls that share an id each take one result, in order", () => {
  const call = { id: "same", type: "function" as const, function: { name: "todo", arguments: "{}" } };
  const results = ["first", "second"].map((content) => ({ role: "tool" as const, tool_call_id: "same", content }));
  const paired = pairToolCalls([{ role: "assistant", content: "", tool_calls: [call, call, call] }, ...results], true);
  expect(paired.slice(1).map(({ content }) => content)).toEqual(["first", "second", expect.stringMatching("stopped")]);
});
