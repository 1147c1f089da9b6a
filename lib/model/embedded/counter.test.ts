import { expect, test, vi } from "vitest";
import { cachingCounter } from "./counter";

test("asks only about texts that it has not seen", async () => {
  const count = vi.fn(async (texts: string[]) => texts.map((text) => text.length));
  const counter = cachingCounter(count);
  expect(await counter.count(["a", "", "a"])).toEqual([1, 0, 1]);
  expect(await counter.count(["", "ccc", "a"])).toEqual([0, 3, 1]);
  expect(await counter.count(["ccc"])).toEqual([3]);
  expect(count.mock.calls).toEqual([[["a", ""]], [["ccc"]]]);
});
