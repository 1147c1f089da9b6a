import { expect, onTestFinished, test } from "vitest";
import { bundleWorker, folderInCheckout } from "@/lib/testing/embedded";
import { embeddedFixture, start } from "@/lib/testing/embedded-fixture";
import { removeTree } from "@/lib/workspace/tree";
import { quantize } from "./quantize";

function twoBlocks(first: number[]): Uint16Array {
  const values = new Float32Array(64);
  values.set(first);
  return Uint16Array.from(new Uint32Array(values.buffer), (bits) => bits >>> 16);
}

test("a Q8_0 block is a half-precision scale and rounded bytes", () => {
  const bytes = quantize(twoBlocks([63.5, -63.5, 1.25, -1.25, 0.2]), "q8_0");
  expect(bytes.readUInt16LE(0)).toBe(0x3800);
  expect([...new Int8Array(bytes.subarray(2, 7))]).toEqual([127, -127, 3, -3, 0]);
  expect(bytes.subarray(34)).toEqual(Buffer.alloc(34));
});

test("a Q4_0 block maps its extreme to -8, and pairs each value with the one 16 on", () => {
  const bytes = quantize(twoBlocks([4, -4, 1, -0.5, ...new Array(12).fill(0), 2]), "q4_0");
  expect(bytes.readUInt16LE(0)).toBe(0xb800);
  expect([...bytes.subarray(2, 7)]).toEqual([0x40, 0x8f, 0x86, 0x89, 0x88]);
  expect([...bytes.subarray(20)]).toEqual(new Array(16).fill(0x88));
});

test("asks for a GGUF when a checkpoint is a SmolLM2 by name only", async () => {
  const names = ["model.safetensors", "config.json", "tokenizer.json", "tokenizer_config.json"];
  const files = names.map((name) => [`some/SmolLM2-like/${name}`, Buffer.from('{"model_type":"gpt2"}')]);
  const folder = folderInCheckout();
  onTestFinished(() => removeTree(folder));
  const models = (await embeddedFixture(Object.fromEntries(files))).open({ workerPath: await bundleWorker(folder) });
  await expect(start(models, "some/SmolLM2-like")).rejects.toMatchObject({ code: "model_needs_gguf" });
});
