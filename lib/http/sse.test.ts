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

/** The writes of a stream, each as the texts or types of its events. The clock moves only at a pause. */
async function writesOf(script: (object | "pause")[]): Promise<string[]> {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout", "performance"] });
  onTestFinished(() => void vi.useRealTimers());
  async function* events() {
    for (const step of script) {
      if (step === "pause") await vi.advanceTimersByTimeAsync(1000);
      else yield step;
    }
  }
  const writes: string[] = [];
  for await (const chunk of sseResponse(events()).body ?? []) {
    const lines = Buffer.from(chunk).toString().trim().split("\n\n");
    writes.push(
      lines
        .map((line) => JSON.parse(line.slice(6)))
        .map(({ text, type }) => text ?? type)
        .join(" "),
    );
  }
  return writes;
}

const piece = (text: string, column?: number) => ({ type: "text", text, column });

test("quick pieces share a write, which waits for no later event", async () => {
  const quick = [piece("a"), piece("b"), piece("c")];
  expect(await writesOf([{ type: "request" }, ...quick, "pause", piece("d"), piece("e"), { type: "done" }])).toEqual([
    "request",
    "a",
    "b c",
    "d e done",
  ]);
});

test("each column's first piece leaves at once, and the end leaves nothing behind", async () => {
  expect(await writesOf([piece("a", 0), piece("b", 0), piece("x", 1), piece("y", 1), piece("c", 0)])).toEqual([
    "a",
    "b x",
    "y c",
  ]);
});
