import { expect, test } from "vitest";
import { MAX_WAITING, SequencePool } from "./sequence-pool";

const { signal } = new AbortController();
const holding = (token: number, length: number) => ({ contextTokens: new Array(length).fill(token) });

test("lends the longest prefix, or else the sequence that has rested longest", async () => {
  const [oldest, short, long] = [holding(2, 30), holding(1, 10), holding(1, 20)];
  const pool = new SequencePool([oldest, short, long]);
  expect(await pool.acquire(holding(1, 30).contextTokens, signal)).toBe(long);
  expect(await pool.acquire([1, 1, 3], signal)).toBe(oldest);
});

test("queues in order, skips a caller that left, and has a limit", async () => {
  const pool = new SequencePool([holding(1, 0)]);
  const sequence = await pool.acquire([], signal);
  const callers = Array.from({ length: MAX_WAITING }, () => new AbortController());
  const [left, next] = callers.map((caller) => pool.acquire([], caller.signal));
  await expect(pool.acquire([], signal)).rejects.toMatchObject({ status: 429 });
  callers[0].abort(new Error("left"));
  await expect(left).rejects.toThrow("left");
  pool.release(sequence);
  expect(await next).toBe(sequence);
});

test("tells each waiting caller its place as the queue moves", async () => {
  const pool = new SequencePool([holding(1, 0)]);
  const sequence = await pool.acquire([], signal);
  const places = [[], []];
  const [first] = places.map((seen) => pool.acquire([], signal, (place) => seen.push(place)));
  pool.release(sequence);
  await first;
  expect(places).toEqual([
    [1, 0],
    [2, 1],
  ]);
});

test("does not erase a long prompt for a small part of it", async () => {
  const [unused, parent] = [holding(0, 0), holding(1, 1300)];
  expect(await new SequencePool([unused, parent]).acquire(holding(1, 80).contextTokens, signal)).toBe(unused);
});
