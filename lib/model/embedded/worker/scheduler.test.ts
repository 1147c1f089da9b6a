import { mkdtemp, readdir, rm, truncate } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { fakeContext } from "@/lib/testing/fake-context";
import { ownerOf, PromptCache } from "../prompt-cache";
import { MAX_WAITING } from "./queue";
import { Scheduler } from "./scheduler";
import { Slots } from "./slots";
import { States } from "./states";

const run = (first: number, length: number) => Array.from({ length }, (_, index) => first + index);
const PERSONA = run(1000, 200);
const ROOMY = { sequences: 4, tokens: 8192, fixed: false };
/** The next token depends on all before it, so a sequence that holds anything else writes another reply. */
const following = (tokens: number[]) => tokens.reduce((hash, token) => (hash * 31 + token) % 49_999, 7) + 1;

async function setUp({ maxBytes = 1e9, capacity = ROOMY } = {}) {
  const folder = await mkdtemp(path.join(tmpdir(), "提示词 "));
  onTestFinished(() => rm(folder, { recursive: true }));
  const cache = new PromptCache({ folder, maxBytes });
  function start(model = "model") {
    const log = { shapes: [], batches: [] };
    const slots = new Slots(async (shape) => fakeContext(shape, log), new States(cache, model, 8));
    const scheduler = new Scheduler(slots, capacity, () => {});
    async function ask(prompt, { length = 3, chat = undefined, actor = "owner", ...more } = {}) {
      const tokens = [...prompt];
      const reused = await scheduler.run({
        tokens,
        maxLength: prompt.length + length,
        personaLength: prompt[0] === PERSONA[0] ? PERSONA.length : 0,
        owner: ownerOf(actor, chat),
        signal: new AbortController().signal,
        async step(sequence, unread) {
          await sequence.evaluateWithoutGeneratingNewTokens(unread);
          return tokens.push(following(sequence.contextTokens)) === prompt.length + length;
        },
        ...more,
      });
      return { reused, tokens };
    }
    const forget = async (whose) => {
      await scheduler.forget(whose);
      await cache.forget(whose);
    };
    return { ask, log, forget, evaluated: () => log.batches.flat().reduce((sum, [, tokens]) => sum + tokens, 0) };
  }
  const kept = async () => (await cache.list()).map(({ owner }) => (owner.chat ? "chat" : "persona")).sort();
  return { start, cache, folder, kept };
}

const question = (first: number, length = 10) => [...PERSONA, ...run(first, length)];

test("four questions read their persona once, then share each batch in the order of their ids", async () => {
  const { ask, log, evaluated } = (await setUp()).start();
  const replies = await Promise.all([10, 30, 50, 70].map((first) => ask(question(first), { length: 20 })));
  expect(replies.map(({ reused }) => reused).sort()).toEqual([0, 200, 200, 200]);
  expect(evaluated()).toBe(200 + 4 * (10 + 19));
  const together = log.batches.filter((batch) => batch.join(" ") === "0,1 1,1 2,1 3,1");
  expect(together.length).toBeGreaterThanOrEqual(16);
});

test("a persona is not read again after a restart, except by another model or from a damaged file", async () => {
  const { start, cache } = await setUp();
  await start().ask(question(10));
  expect((await start().ask(question(30))).reused).toBe(200);
  const [{ file }] = await cache.list();
  expect((await start("other").ask(question(30))).reused).toBe(0);
  await truncate(file, 1000);
  expect((await start().ask(question(30))).reused).toBe(0);
  expect((await start().ask(question(30))).reused).toBe(200);
});

test("a chat that loses its sequence comes back from disk, until it is deleted", async () => {
  const { start, kept } = await setUp();
  const { ask, forget } = start();
  const chats = [];
  for (const chat of run(1, 6)) chats.push(await ask(question(chat * 100, 90), { chat: `${chat}` }));
  expect(await kept()).toEqual(["chat", "chat", "persona"]);
  expect((await ask([...chats[0].tokens, 1], { chat: "1" })).reused).toBe(292);

  await forget([ownerOf("owner", "2"), ownerOf("owner", "6"), ownerOf("student", "1")]);
  expect((await ask([...chats[1].tokens, 1], { chat: "2" })).reused).toBe(200);
  expect((await ask([...chats[5].tokens, 1], { chat: "6" })).reused).toBe(200);
  await forget([ownerOf("owner")]);
  expect(await kept()).toEqual([]);
});

test("a chat that is deleted during its reply is never saved", async () => {
  const { start, kept } = await setUp();
  const { ask, forget } = start();
  const reply = ask(run(1, 300), { chat: "gone", length: 50 });
  await forget([ownerOf("owner", "gone")]);
  expect((await reply).tokens).toHaveLength(350);
  for (const first of [1, 2, 3, 4]) await ask(run(first * 1000 + 1, 300));
  expect(await kept()).toEqual([]);
});

test.each([0, 6000])("keeps the folder within %d bytes", async (maxBytes) => {
  const { start, cache } = await setUp({ maxBytes });
  const { ask } = start();
  for (const chat of run(1, 9)) await ask(question(chat * 100, 90), { chat: `${chat}` });
  expect(await cache.bytes()).toBeLessThanOrEqual(maxBytes);
  expect(await cache.bytes()).toBeGreaterThanOrEqual(maxBytes / 2);
});

test("grows with a reply without reading anything twice, and gives the memory back at rest", async () => {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  onTestFinished(() => void vi.useRealTimers());
  const { start, kept, folder } = await setUp();
  const { ask, log, evaluated } = start();
  await ask(question(10), { length: 1500, chat: "long" });
  expect(evaluated()).toBe(210 + 1499);
  await Promise.all([1, 2, 3].map((first) => ask(run(first * 5000, 1400))));
  await ask(question(30));
  await new Promise(setImmediate);
  vi.advanceTimersByTime(60_000);
  await vi.waitFor(() => expect(log.shapes.at(-1).tokens).toBe(768));
  expect(log.shapes.map(({ sequences, tokens }) => `${sequences}×${tokens}`).join(" ")).toMatch(
    /^4×768 2×1536 1×3072 .*3×1536 4×768$/,
  );
  expect(await kept()).toEqual(["chat", "persona"]);
  await vi.waitFor(async () => expect(await readdir(folder)).toHaveLength(2));
});

test("with little memory, short replies run together and long ones wait their turn", async () => {
  const { ask, log } = (await setUp({ capacity: { sequences: 1, tokens: 4096, fixed: false } })).start();
  await Promise.all([10, 30, 50, 70].map((first) => ask(question(first), { length: 10 })));
  expect(Math.max(...log.batches.map((batch) => batch.length))).toBe(4);
  const places = [[], [], []];
  await Promise.all(places.map((seen, index) => ask(run(index * 5000, 2000), { onPosition: (at) => seen.push(at) })));
  expect(places).toEqual([[], [1, 0], [2, 1, 0]]);
  expect(Math.max(...log.shapes.map(({ sequences, tokens }) => sequences * tokens))).toBeLessThanOrEqual(4096);
});

test("tells how far a long prompt has been read, and lets a short one pass it", async () => {
  const { ask } = (await setUp()).start();
  const progress = [];
  const order = [];
  const long = ask(run(5000, 3000), { onReading: (read, total) => progress.push([read, total]) });
  await Promise.all([long.then(() => order.push("long")), ask([1, 2, 3]).then(() => order.push("short"))]);
  expect(order).toEqual(["short", "long"]);
  expect(progress[0]).toEqual([0, 3000]);
  expect(progress.at(-1)[0]).toBeGreaterThan(2400);
});

test("a question takes over from reading ahead, and loses none of it", async () => {
  const { ask, evaluated } = (await setUp()).start();
  const history = run(5000, 2000);
  let asked;
  await ask(history, {
    optional: true,
    chat: "a",
    onReading: (read) => {
      if (read > 0) asked ??= ask([...history, 1], { chat: "a", length: 1 });
    },
  });
  expect((await asked).reused).toBeGreaterThan(0);
  expect((await asked).reused).toBeLessThan(1500);
  expect(evaluated()).toBe(2001);
});

test("a caller that leaves frees its place, a step that fails fails alone, and the queue has a limit", async () => {
  const { ask } = (await setUp()).start();
  const callers = Array.from({ length: MAX_WAITING }, () => new AbortController());
  const waits = callers.map(({ signal }) => ask([1, 2], { length: 5000, signal }));
  await expect(ask([1, 2])).rejects.toMatchObject({ status: 429 });
  await new Promise(setImmediate);
  for (const caller of callers) caller.abort(new Error("left"));
  expect(new Set((await Promise.allSettled(waits)).map(({ reason }) => reason.message))).toEqual(new Set(["left"]));
  const outcomes = await Promise.allSettled([
    ask([1, 2], { step: () => Promise.reject(new Error("no")) }),
    ask([3, 4]),
  ]);
  expect(outcomes.map(({ status }) => status)).toEqual(["rejected", "fulfilled"]);
});

test("whatever runs beside it, a reply is what it would be alone", async () => {
  const task = fc.record({
    start: fc.constantFrom([], PERSONA, [...PERSONA, ...run(3000, 700)]),
    own: fc.integer({ min: 1, max: 900 }),
    first: fc.constantFrom(1, 2, 3),
    length: fc.integer({ min: 1, max: 80 }),
    chat: fc.constantFrom(undefined, "a", "b", "c", "d", "e"),
  });
  const waves = fc.array(fc.array(task, { minLength: 1, maxLength: 6 }), { minLength: 1, maxLength: 3 });
  const property = fc.asyncProperty(waves, fc.constantFrom(1, 4), async (waves, sequences) => {
    const { ask } = (await setUp({ capacity: { sequences, tokens: 4096, fixed: false } })).start();
    for (const wave of waves) {
      const checks = wave.map(async ({ start, own, first, length, chat }) => {
        const expected = [...start, ...run(first, own)];
        const { tokens } = await ask(expected, { length, chat });
        for (let count = 0; count < length; count++) expected.push(following(expected));
        expect(tokens).toEqual(expected);
      });
      await Promise.all(checks);
    }
  });
  await fc.assert(property, { seed: 11, numRuns: 25 });
});
