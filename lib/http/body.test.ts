import { expect, test, vi } from "vitest";
import { z } from "zod";
import { validate } from "./body";

test("checking stops at the first wrong item of a long list", () => {
  const seen = vi.fn((value) => value);
  const schema = z.object({ items: z.array(z.preprocess(seen, z.string())) });
  expect(() => validate(schema, { items: Array(1000).fill(0) })).toThrow('Correct "items.0"');
  expect(seen).toHaveBeenCalledOnce();
});

test.each([
  [z.int().min(16), 4, "it must be at least 16", "至少为 16"],
  [z.int().max(32_000), 40_000, "it may be at most 32,000", "不能超过 32,000"],
  [z.number().positive(), 0, "it must be over 0", "必须大于 0"],
  [z.int(), 1.5, "it must be a whole number", "必须是整数"],
  [z.number(), null, "it must be a number", "必须是数字"],
  [z.string().min(1), "", "it must not be empty", "不能为空"],
  [z.string().max(2), "abc", "it may have at most 2 characters", "不能超过 2 个字符"],
])("a refusal carries its reason in plain words: case %#", (schema, value, ...reason) => {
  expect(() => validate(z.object({ limit: schema }), { limit: value })).toThrow(
    expect.objectContaining({ details: { field: "limit", reason } }),
  );
});
