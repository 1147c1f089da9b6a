import fc from "fast-check";
import { sql } from "kysely";
import { expect, test, vi } from "vitest";
import { lab, suite } from "@/lib/testing/lab";
import { jsonPieces } from "../paced-responses";

test("a request that is sent twice with one id starts one run", async () => {
  const site = await lab(suite(1));
  const request = { id: "0123456789abcdef", variants: [{}] };
  expect(await Promise.all([site.start(request), site.start(request)])).toEqual([request.id, request.id]);
  await site.finish(request.id);
  await site.run(request);
  expect([(await site.call("")).length, site.provider.requests.length]).toEqual([1, 2]);
});

test("summaries come in pages without plans, and neither list hides the 201st run", async () => {
  const site = await lab(suite(1));
  const sections = await site.run({ experiment: "sections" });
  const { id } = await site.run();
  const row = await site.app.db.selectFrom("runs").selectAll().where("id", "=", id).executeTakeFirstOrThrow();
  const copies = Array.from({ length: 203 }, (_, at) => ({
    ...row,
    id: `copy-${at}`,
    created_at: row.created_at + (at % 3),
  }));
  await site.app.db.insertInto("runs").values(copies).execute();

  const listed = [];
  for (let query = ""; query !== undefined; ) {
    const { runs, next } = await site.call(`/summaries${query}`);
    expect(runs.length).toBeLessThanOrEqual(50);
    listed.push(...runs);
    query = next ? `?after=${encodeURIComponent(next)}` : undefined;
  }
  const whole = await site.call("");
  expect([new Set(listed.map((run) => run.id)).size, whole.map((run) => run.id)]).toEqual([
    205,
    listed.map((run) => run.id),
  ]);
  expect(whole.at(-1)).toMatchObject({ plan: sections.plan, progress: sections.progress });
  const oldest = {
    id: sections.id,
    createdAt: sections.createdAt,
    status: "done",
    experiment: "sections",
    suite: "s",
    modelName: "scripted-model",
    persona: "soul",
    subject: { id: "soul", name: "soul", version: 1 },
    score: { value: 1, passed: 2, judged: 2, series: expect.any(String) },
  };
  expect(await site.call("/summaries?experiment=sections&persona=soul&limit=1")).toMatchObject({ runs: [oldest] });
  expect(listed.at(-1)).toEqual(oldest);
});

test("a run of more replies than are read at once is whole, in each export", async () => {
  const site = await lab(suite(260));
  const { notes: _, ...plan } = await site.call("/plan", { suite: "s", samples: 1 });
  const { store } = site.app.runner;
  await store.create("big", "owner", plan, "nobody");
  const reply = { sample: 0, status: "fail", text: "No. ".repeat(99), checks: [], promptTokens: 1, replyTokens: 1 };
  for (const variant of [0, 1])
    for (const question of plan.suite.tests.keys()) await store.saveTrial("big", { ...reply, variant, question });
  const report = async (format) => (await site.fetch(`/api/runs/big/export?format=${format}`)).text();
  expect(JSON.parse(await report("json")).variants.map(({ replies }) => replies.length)).toEqual([260, 260]);
  expect((await report("csv")).match(/^"(none|soul)"/gm)).toHaveLength(520);
  expect((await report("html")).match(/<td>Failed/g)).toHaveLength(520);
  expect(await site.call("/big/replies?variant=1")).toHaveLength(260);
});

test("on a full disk a run says so, though it cannot store that, and goes on once there is room", async () => {
  const site = await lab(suite(1));
  vi.spyOn(console, "error").mockImplementation(() => undefined);
  site.provider.script({ text: "ZED", holdAfter: 0 }, "ZED");
  const id = await site.start({ variants: [{}], concurrency: 1 });
  await expect.poll(() => site.provider.requests.length).toBe(1);
  const full = () => Promise.reject(Object.assign(new Error("full"), { code: "SQLITE_FULL" }));
  const writes = (["saveTrial", "finish"] as const).map((name) =>
    vi.spyOn(site.app.runner.store, name).mockImplementation(full),
  );
  site.provider.release();
  const stopped = { status: "failed", error: { code: "disk_full" } };
  expect(await site.finish(id)).toMatchObject(stopped);
  expect((await site.call("/summaries")).runs).toMatchObject([stopped]);
  expect((await site.call(`/${id}/resume`, {})).error.code).toBe("disk_full");
  for (const write of writes) write.mockRestore();
  expect(await site.resume(id)).toMatchObject({ status: "done", progress: { done: 2 } });
});

test("a run that no process holds is interrupted, and failed while none can take it up", async () => {
  const site = await lab(suite(1));
  vi.spyOn(console, "error").mockImplementation(() => undefined);
  site.provider.script({ text: "ZED", holdAfter: 0 });
  const id = await site.start();
  await site.app.runner.close();
  expect(await site.call(`/${id}`)).toMatchObject({ status: "running", interrupted: true });
  await sql`PRAGMA query_only = ON`.execute(site.app.db);
  site.app.runner.adoptAbandoned();
  await expect.poll(() => site.call(`/${id}`)).toMatchObject({ status: "failed", error: { code: "read_only" } });
});

test("JSON written in pieces is the text of JSON.stringify", () => {
  const value = fc.record({ data: fc.jsonValue(), absent: fc.constant(undefined), list: fc.constant([undefined, {}]) });
  fc.assert(
    fc.property(value, fc.nat(4), fc.constantFrom("", "  "), (data, depth, indent) => {
      expect([...jsonPieces(data, depth, indent)].join("")).toBe(JSON.stringify(data, null, indent));
    }),
    { seed: 3 },
  );
});
