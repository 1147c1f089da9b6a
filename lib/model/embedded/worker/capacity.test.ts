import { expect, test } from "vitest";
import { findCapacity } from "./capacity";

test.each([
  [40_000, 32_768, { sequences: 4, tokens: 8192 }],
  [20_000, 32_768, { sequences: 2, tokens: 8192 }],
  [8200, 32_768, { sequences: 1, tokens: 8192 }],
  [5000, 32_768, { sequences: 1, tokens: 4096 }],
  [4000, 32_768, null],
  [5000, 2048, { sequences: 2, tokens: 2048 }],
])("with room for %d tokens, a model trained on %d gets %j", async (room, trained, shape) => {
  expect(await findCapacity(trained, async ({ sequences, tokens }) => sequences * tokens <= room)).toEqual(shape);
});
