import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { apiEvents } from "./api";

beforeEach(async () => {
  // Loading it takes real time, which the fake clock would not wait for.
  await import("eventsource-parser");
  vi.useFakeTimers();
  vi.stubGlobal("document", { documentElement: { lang: "en" } });
});
afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

/** A server that writes only when it is told to. With `answers` off, not even its headers come. */
function listen({ answers = true, signal = undefined as AbortSignal | undefined } = {}) {
  let stream: ReadableStreamDefaultController;
  const body = new ReadableStream({
    start(controller) {
      stream = controller;
    },
  });
  const seen = { events: [] as unknown[], fault: "", opened: false, aborted: false };
  vi.stubGlobal(
    "fetch",
    (_, init) =>
      new Promise((resolve, reject) => {
        init.signal.addEventListener("abort", () => {
          seen.aborted = true;
          stream.error(init.signal.reason);
          reject(init.signal.reason);
        });
        if (answers) resolve(new Response(body));
      }),
  );
  const onOpen = () => Object.assign(seen, { opened: true });
  (async () => {
    for await (const event of apiEvents("/api/chat", { body: {}, signal, onOpen })) seen.events.push(event);
  })().catch((error) => Object.assign(seen, { fault: error.message }));
  return { seen, write: (text: string) => stream.enqueue(new TextEncoder().encode(text)) };
}

test("keep-alives hold a slow reply open, and a connection that goes silent is given up", async () => {
  const { seen, write } = listen();
  write("data: 1\n\n");
  for (let beat = 0; beat < 20; beat++) {
    await vi.advanceTimersByTimeAsync(15_000);
    write(": keep-alive\n\n");
  }
  expect(seen).toEqual({ events: [1], fault: "", opened: true, aborted: false });
  await vi.advanceTimersByTimeAsync(46_000);
  expect(seen).toMatchObject({ fault: expect.stringContaining("went silent for 45 s"), aborted: true });
});

test("a request that is never answered is given up too", async () => {
  const { seen } = listen({ answers: false });
  await vi.advanceTimersByTimeAsync(46_000);
  expect(seen).toMatchObject({ fault: expect.stringContaining("went silent"), opened: false });
});

test("Stop reaches the server, and is not called a fault of the connection", async () => {
  const stop = new AbortController();
  const { seen } = listen({ signal: stop.signal });
  await vi.advanceTimersByTimeAsync(1000);
  stop.abort();
  await vi.advanceTimersByTimeAsync(0);
  expect(seen).toMatchObject({ fault: expect.stringContaining("aborted"), aborted: true });
});
