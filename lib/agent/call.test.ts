import { expect, test } from "vitest";
import { only } from "./call";

test("leaving a filtered stream ends its source, which frees a student's place in the queue", async () => {
  let ended = false;
  async function* source() {
    try {
      yield* [1, 2, 3];
    } finally {
      ended = true;
    }
  }
  for await (const _ of only(source(), (value) => value === 2)) break;
  expect(ended).toBe(true);
});
