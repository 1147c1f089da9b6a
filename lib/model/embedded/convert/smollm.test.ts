import { expect, test } from "vitest";
import { embeddedFixture, start } from "@/lib/testing/embedded-fixture";
import { quantizeQ8 } from "./gguf";

test("a Q8_0 block is a half-precision scale and rounded bytes", () => {
  const values = new Float32Array(64);
  values.set([63.5, -63.5, 1.25, -1.25, 0.2]);
  const bytes = quantizeQ8(values);
  expect(bytes.readUInt16LE(0)).toBe(0x3800);
  expect([...new Int8Array(bytes.subarray(2, 7))]).toEqual([127, -127, 3, -3, 0]);
  expect(bytes.subarray(34)).toEqual(Buffer.alloc(34));
});

test("asks for a GGUF when a checkpoint is a SmolLM2 by name only", async () => {
  const names = ["model.safetensors", "config.json", "tokenizer.json", "tokenizer_config.json"];
  const files = names.map((name) => [`some/SmolLM2-like/${name}`, Buffer.from('{"model_type":"gpt2"}')]);
  const { models } = await embeddedFixture(Object.fromEntries(files));
  await expect(start(models, "some/SmolLM2-like")).rejects.toMatchObject({ code: "model_needs_gguf" });
});
