import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { readAttachment } from ".";
import { MAX_SECONDS } from "./limits";

let workers: SilentWorker[] = [];

/** Does nothing until a test speaks for it. */
class SilentWorker {
  onmessage?: (event: { data: unknown }) => void;
  postMessage = vi.fn();
  terminate = vi.fn();
  constructor() {
    workers.push(this);
  }
  say(data: unknown) {
    this.onmessage?.({ data });
  }
}

beforeEach(() => {
  workers = [];
  vi.useFakeTimers();
  vi.stubGlobal("Worker", SilentWorker);
  vi.stubGlobal("document", { documentElement: { lang: "en" } });
});
afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

function start(name: string) {
  const stop = new AbortController();
  return { stop, outcome: readAttachment(new File(["text"], name), stop.signal).catch((error) => error) };
}

test("files take turns, and an abort ends one whether it runs or waits", async () => {
  const [first, second, third] = [start("a"), start("b"), start("c")];
  await vi.advanceTimersByTimeAsync(0);
  second.stop.abort();
  expect(await second.outcome).toBe(second.stop.signal.reason);
  expect(workers).toHaveLength(1);

  first.stop.abort();
  expect(await first.outcome).toBe(first.stop.signal.reason);
  await vi.advanceTimersByTimeAsync(0);
  expect(workers.map(({ postMessage }) => postMessage.mock.calls[0]?.[0].name)).toEqual(["a", "c"]);
  workers[1]?.say({ action: "ready" });
  workers[1]?.say({ type: "read", reading: { attachment: "third" } });
  expect(await third.outcome).toEqual({ attachment: "third" });
  for (const { terminate } of workers) expect(terminate).toHaveBeenCalledOnce();
});

test("the time limit ends a worker, and blames the file only if the worker had started", async () => {
  const [stuck, neverLoaded] = [start("stuck.pdf"), start("b")];
  await vi.advanceTimersByTimeAsync(0);
  workers[0]?.say({ type: "started" });
  await vi.advanceTimersByTimeAsync(2 * MAX_SECONDS * 1000 + 1);
  expect((await stuck.outcome).message).toContain("Reading “stuck.pdf” took longer than the limit of 60 s");
  expect((await neverLoaded.outcome).wire.code).toBe("offline");
  for (const { terminate } of workers) expect(terminate).toHaveBeenCalledOnce();
});
