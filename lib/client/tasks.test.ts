import { afterEach, expect, test, vi } from "vitest";
import { isRunning, joinTabs, replaceTask, runTask, stopTask } from "./tasks";

const tabs = vi.hoisted(() => ({ listeners: new Map(), told: [] as unknown[] }));
vi.mock("./tabs", () => ({
  tabId: () => "here",
  tellTabs: (...news) => tabs.told.push(news),
  hearTabs: (kind, listener) => tabs.listeners.set(kind, listener),
}));
afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

const untilStopped = (signal: AbortSignal) => new Promise((resolve) => signal.addEventListener("abort", resolve));

test("a key runs one task at a time, and is free again after a stop or a throw", async () => {
  const work = vi.fn(untilStopped);
  const first = runTask("a", work);
  await runTask("a", work);
  expect(work).toHaveBeenCalledOnce();

  const second = replaceTask("a", work);
  await first;
  expect(isRunning("a")).toBe(true);
  stopTask("a");
  await second;
  await expect(runTask("a", () => Promise.reject(new Error("broke")))).rejects.toThrow("broke");
  expect(isRunning("a")).toBe(false);
});

test("another tab's task holds its key while that tab answers, and not after it has crashed", async () => {
  vi.useFakeTimers();
  vi.stubGlobal("window", new EventTarget());
  joinTabs();
  for (let call = 0; call < 10; call++) {
    tabs.listeners.get("present")({ tab: "there", tasks: ["b"] });
    vi.advanceTimersByTime(2000);
    expect(isRunning("b")).toBe(true);
  }
  const work = vi.fn();
  await runTask("b", work);
  expect(work).not.toHaveBeenCalled();
  stopTask("b");
  expect(tabs.told.at(-1)).toEqual(["stop", "b"]);

  vi.advanceTimersByTime(6000);
  expect(isRunning("b")).toBe(false);
});
