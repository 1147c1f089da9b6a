import { expect, onTestFinished, test, vi } from "vitest";
import { EMPTY_REPLY } from "@/lib/chat/reply";
import { apiEvents } from "./api";
import { streamReplies } from "./stream-replies";

vi.mock("./api", { spy: true });

test.each([
  { perSecond: 200, draws: 20 },
  { perSecond: 1000, draws: 20 },
  { perSecond: 2000, draws: 10 },
  { perSecond: 20_000, draws: 10 },
])("$perSecond characters a second are drawn $draws times a second", async ({ perSecond, draws }) => {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout", "performance"] });
  vi.stubGlobal("window", new EventTarget());
  vi.stubGlobal("document", { documentElement: { lang: "en" } });
  onTestFinished(() => void vi.useRealTimers().unstubAllGlobals());
  const seconds = 10;
  vi.mocked(apiEvents).mockImplementation(async function* () {
    for (let piece = 0; piece < 100 * seconds; piece++) {
      vi.advanceTimersByTime(10);
      yield { type: "text", text: "x".repeat(perSecond / 100) };
    }
    yield { type: "done", reason: "stop" };
  });
  const onProgress = vi.fn();
  const { signal } = new AbortController();
  const [reply] = await streamReplies({ path: "/api/chat", body: {}, signal, replies: [EMPTY_REPLY], onProgress });
  expect(Math.round(onProgress.mock.calls.length / seconds)).toBe(draws);
  expect(reply).toMatchObject({ outcome: "done", content: "x".repeat(perSecond * seconds) });
});
