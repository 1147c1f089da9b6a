import { expect, onTestFinished, test, vi } from "vitest";
import { sseResponse } from "./sse";

test("an event that cannot be written ends the stream, its source and its timer", async () => {
  vi.useFakeTimers({ toFake: ["setInterval", "clearInterval"] });
  onTestFinished(() => void vi.useRealTimers());
  let ended = false;
  async function* events() {
    try {
      // JSON of this depth can be parsed, but not written.
      yield JSON.parse("[".repeat(100_000) + "]".repeat(100_000));
    } finally {
      ended = true;
    }
  }
  await expect(sseResponse(events()).text()).rejects.toThrow();
  expect(() => vi.advanceTimersByTime(60_000)).not.toThrow();
  expect(ended).toBe(true);
});
