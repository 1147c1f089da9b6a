import { expect, test, vi } from "vitest";
import { z } from "zod";
import { validate } from "./body";

test("checking stops at the first wrong item of a long list", () => {
  const seen = vi.fn((value) => value);
  const schema = z.object({ items: z.array(z.preprocess(seen, z.string())) });
  expect(() => validate(schema, { items: Array(1000).fill(0) })).toThrow('Correct "items.0"');
  expect(seen).toHaveBeenCalledOnce();
});
