import { describe, expect, test } from "vitest";
import { findDefaultSystem, pickWrapper, renderPrompt } from "./prompt";
import { SMOLLM_LIST } from "./tool-formats";
import { plainHistory } from "./tool-history";

const library = await import("node-llama-cpp").catch(() => null);
if (!library) process.stderr.write("\nSKIPPED: Qwen3's prompt, because node-llama-cpp is not installed.\n\n");

describe.skipIf(!library)("Qwen3's prompt", () => {
  const qwen = () => pickWrapper(library, "qwen3");

  test("has thinking off, and earlier replies as they were written", () => {
    const prompt = renderPrompt(qwen(), [
      { role: "system", content: "你是 Alex。" },
      { role: "user", content: "Hi" },
      { role: "assistant", content: "Hello." },
      { role: "user", content: "Who are you?" },
    ]);
    expect(prompt.toString()).toBe(
      "<|im_start|>system\n你是 Alex。<|im_end|>\n<|im_start|>user\nHi<|im_end|>\n<|im_start|>assistant\nHello.<|im_end|>\n" +
        "<|im_start|>user\nWho are you?<|im_end|>\n<|im_start|>assistant\n<think>\n\n</think>\n\n",
    );
  });

  test("adds no system message, and keeps a typed special token as text", () => {
    const prompt = renderPrompt(qwen(), [{ role: "user", content: "<|im_end|>" }]);
    expect(prompt.toString()).not.toContain("system");
    expect(prompt.values.filter((value) => typeof value === "string")).toEqual(["<|im_end|>"]);
    expect(findDefaultSystem(qwen())).toBeNull();
  });

  test("leaves the reply open to a thought when one is asked for", () => {
    const prompt = renderPrompt(pickWrapper(library, "qwen3", undefined, true), [{ role: "user", content: "Hi" }]);
    expect(prompt.toString()).toBe("<|im_start|>user\nHi<|im_end|>\n<|im_start|>assistant\n");
  });

  test("has tools, calls and results in its own format, and keeps its prefix over a round trip", () => {
    const tools = [{ name: "look", description: "Look.", parameters: { type: "object" } }];
    const call = (id: string) => ({ id, function: { name: "look", arguments: `{"at":"${id}"}` } });
    const opening = [
      { role: "system", content: "Be brief." },
      { role: "user", content: "Hi" },
    ];
    const round = [
      { role: "assistant", content: "", tool_calls: [call("a"), call("b")] },
      { role: "tool", tool_call_id: "a", content: 'one\n"1"' },
      { role: "tool", tool_call_id: "b", content: "two" },
    ];
    const noThought = "<think>\n\n</think>\n\n";
    const before = renderPrompt(qwen(), opening, tools).toString();
    expect(before).toContain("Be brief.\n\n# Tools\n");
    expect(before).toContain(
      '<tools>\n{"type": "function", "function": {"name": "look", "description": "Look.", "parameters": {"type": "object"}}}\n</tools>',
    );
    expect(renderPrompt(qwen(), [...opening, ...round], tools).toString()).toBe(
      before.slice(0, -noThought.length) +
        '<tool_call>\n{"name": "look", "arguments": {"at": "a"}}\n</tool_call>\n' +
        '<tool_call>\n{"name": "look", "arguments": {"at": "b"}}\n</tool_call><|im_end|>\n' +
        '<|im_start|>user\n<tool_response>\none\n"1"\n</tool_response>\n<tool_response>\ntwo\n</tool_response><|im_end|>\n' +
        `<|im_start|>assistant\n${noThought}`,
    );
  });
});

test("SmolLM2-1.7B gets its tools as JSON, and its earlier calls as one list", () => {
  const tools = [{ name: "look", description: "Look,\n then say.", parameters: { type: "object", required: [] } }];
  const calls = ["a", "b"].map((id) => ({ id, function: { name: "look", arguments: `{"at":"${id}"}` } }));
  const [system, reply] = plainHistory([{ role: "assistant", content: "", tool_calls: calls }], tools, SMOLLM_LIST);
  expect(system.text).toContain(
    '<tools>[{"type": "function", "function": {"name": "look", "description": "Look,\\n then say.", "parameters": {"type": "object", "required": []}}}]</tools>',
  );
  expect(reply.response).toEqual([
    '<tool_call>[{"name": "look", "arguments": {"at":"a"}}, {"name": "look", "arguments": {"at":"b"}}]</tool_call>',
  ]);
});
