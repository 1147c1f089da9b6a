import { describe, expect, test } from "vitest";
import { findDefaultSystem, pickWrapper, renderPrompt } from "./prompt";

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
});
