import { expect, onTestFinished, test, vi } from "vitest";
import { ProcessPool } from "./process-pool";

test("stops a spare model once it is idle, never a busy one or the one used last", async () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const pool = new ProcessPool();
  const children = Object.entries({ spare: 1e6, busy: 0, last: 1e6 }).map(([id, idle]) => {
    const child = { exited: new Promise(() => {}), stop: vi.fn(), idleMs: async () => idle };
    pool.add(id, child);
    vi.advanceTimersByTime(1);
    return child;
  });
  await vi.advanceTimersByTimeAsync(120_000);
  expect(children.map((child) => child.stop.mock.calls.length)).toEqual([1, 0, 0]);
});
