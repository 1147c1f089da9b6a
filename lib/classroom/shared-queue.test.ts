import { expect, test } from "vitest";
import { override } from "@/lib/testing/overrides";
import { startTestApp } from "@/lib/testing/test-app";
import { createClass, deleteClass } from "./classes";
import { SHARED_QUEUE, SharedQueue } from "./shared-queue";
import { DEFAULT_LIMITS } from "./types";

async function twoServers() {
  override(SHARED_QUEUE, { pollMs: 5 });
  const { db } = (await startTestApp()).app;
  const { id } = await createClass(db, "Class", "", DEFAULT_LIMITS);
  const served = [];
  /** Resolves once the call has a place, or is served. A call's student is the first letter of its name. */
  async function ask(queue, name) {
    const stop = new AbortController();
    const call = { places: [], finish: () => stop.abort(), ended: undefined };
    const events = queue.serve(name[0], 1, stop.signal, async function* () {
      served.push(name);
      yield { position: 0 };
      await new Promise((resolve) =>
        stop.signal.aborted ? resolve() : stop.signal.addEventListener("abort", resolve),
      );
    });
    call.places.push((await events.next()).value.position);
    call.ended = (async () => {
      for await (const { position } of events) call.places.push(position);
    })().catch((error) => error);
    return call;
  }
  return { db, id, served, ask, one: new SharedQueue(db, id), two: new SharedQueue(db, id) };
}

test("two servers share one line, which serves students in turn and skips who has gone", async () => {
  const { one, two, ask, served } = await twoServers();
  const calls = {};
  for (const [name, queue] of Object.entries({ a1: one, a2: two, a3: one, b1: two, c1: one }))
    calls[name] = await ask(queue, name);
  expect(Object.values(calls).map(({ places }) => places[0])).toEqual([0, 1, 2, 1, 2]);
  calls.c1.finish();
  const order = ["a1", "b1", "a2", "a3"];
  for (const [at, name] of order.entries()) {
    await expect.poll(() => served).toEqual(order.slice(0, at + 1));
    calls[name].finish();
  }
});

test("a dead server's place lapses, and a deleted class ends the wait", async () => {
  const { db, id, one, ask, served } = await twoServers();
  const dead = (heldUntil) => [{ id: "x", server: "dead", student: "x", lap: 0, isServed: true, heldUntil }];
  await db
    .insertInto("queues")
    .values({ class: id, places: JSON.stringify(dead(Date.now() + 60_000)) })
    .execute();
  const first = await ask(one, "a1");
  expect([first.places, served]).toEqual([[1], []]);
  await db
    .updateTable("queues")
    .set({ places: JSON.stringify(dead(Date.now() - 1)) })
    .execute();
  await expect.poll(() => served).toEqual(["a1"]);
  const second = await ask(one, "b1");
  await deleteClass(db, id);
  expect(await second.ended).toMatchObject({ code: "not_found" });
  first.finish();
  expect(await first.ended).toBeUndefined();
});
