import { expect, test } from "vitest";
import { contentsOf } from "./protocols/body";
import { correctionFor } from "./refusals";
import { compose } from "./request-body";
import type { CallOptions, Correction } from "./types";

const tool = (name: string, more = {}) => ({
  type: "function" as const,
  function: { name, description: "", parameters: {}, ...more },
});
const asked: CallOptions = { tools: [tool("a", { strict: true }), tool("b")], parallel_tool_calls: false };
const call = (server: string, model: string, options = asked, corrections: Correction[] = []) =>
  compose({ server, model, baseUrl: null }, [{ role: "user", content: "hi" }], options, corrections);

test("strict and parallel_tool_calls reach both protocols, and are read back", () => {
  const [chat, responses] = [call("openai", "gpt-4o"), call("openai", "gpt-6-astra")];
  expect(chat.body).toMatchObject({ tools: asked.tools, parallel_tool_calls: false });
  expect(responses.body).toMatchObject({ tools: [{ strict: true }, { strict: false }], parallel_tool_calls: false });
  expect(contentsOf(responses.body).tools).toEqual(asked.tools);
  expect([...chat.adjustments, ...responses.adjustments]).toEqual([]);
});

test("parallel_tool_calls is not sent without tools, or unasked", () => {
  expect(call("openai", "gpt-4o", { parallel_tool_calls: false }).body).not.toHaveProperty("parallel_tool_calls");
  expect(call("openai", "gpt-4o", { tools: asked.tools }).body).not.toHaveProperty("parallel_tool_calls");
});

test("a server that ignores them is reported, only where they were asked for", () => {
  const notes = (options?: CallOptions) => call("ollama", "m", options).adjustments;
  expect(notes()).toEqual([
    { kind: "ignored", setting: "parallel_tool_calls" },
    { kind: "ignored", setting: "strict" },
  ]);
  expect(notes({ tools: [tool("b")] })).toEqual([]);
});

test("a refusal of either field drops that field alone, and a mistake in a schema drops nothing", () => {
  function after(words: string) {
    const correction = correctionFor(call("custom", "m"), { status: 400, words, said: words, params: [] }, []);
    return correction && call("custom", "m", asked, [correction]);
  }
  const lax = after("tools.0.function.strict: Extra inputs are not permitted");
  expect(lax.body.tools).toEqual([tool("a"), tool("b")]);
  expect(lax.body).toHaveProperty("parallel_tool_calls");
  expect(lax.adjustments).toMatchObject([{ kind: "refused", setting: "strict" }]);
  const serial = after("Unsupported parameter: 'parallel_tool_calls' is not supported with this model.");
  expect(serial.body).not.toHaveProperty("parallel_tool_calls");
  expect(serial.body.tools).toEqual(asked.tools);
  expect(after("Invalid schema for function 'a': 'oneOf' is not permitted in strict mode")).toBeUndefined();
});
