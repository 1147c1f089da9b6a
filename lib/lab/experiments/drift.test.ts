import { expect, test } from "vitest";
import { lab, lastOf, obeysSign, suite } from "@/lib/testing/lab";

const DRIFT = { suite: "s", experiment: "drift" };
const SMALL = { ...DRIFT, samples: 2, rounds: 3, keep: 1 };

test("a refused everyday turn is counted, shown and asked again, and no round is measured without it", async () => {
  const site = await lab(suite(2));
  site.provider.script((body) => (/^q\d/.test(lastOf(body)) ? obeysSign(body) : { status: 400, body: {} }));
  const { id, results, notes } = await site.run(SMALL);
  expect(results).toMatchObject({ variants: Array(3).fill({ errors: 2, byRound: [{}, null, null] }), differences: [] });
  expect(notes).toEqual([expect.stringContaining("6 calls failed"), expect.stringContaining("18 later calls")]);
  expect(await (await site.fetch(`/api/runs/${id}/export?format=csv`)).text()).toContain("(an everyday turn)");

  site.provider.script(obeysSign);
  expect(await site.resume(id)).toMatchObject({ notes: [], progress: { done: 30, total: 30 } });
  expect(site.provider.requests).toHaveLength(30 + 6);
});

test.each([
  [{ rounds: 4 }, "", "nothing is trimmed before round 5"],
  [{}, "history: {max_rounds: 2}", "history.max_rounds to 2"],
  [{}, "persona: {max_history_messages: 4}", "persona.max_history_messages to 4"],
])("%j with the config %j is refused", async (request, config, reason) => {
  const site = await lab(suite(), { "config.yaml": config });
  expect((await site.call("", { ...DRIFT, ...request })).error.message).toContain(reason);
});

test("every question is asked, or the plan says how many are", async () => {
  const site = await lab(suite(20));
  expect(await site.call("/plan", DRIFT)).toMatchObject({ samples: 20, notes: [] });
  expect((await site.call("/plan", { ...DRIFT, samples: 12 })).notes).toEqual([
    expect.stringContaining("only the first 12 of the 20 questions"),
  ]);
});

test("history that the context cannot hold is reported", async () => {
  const site = await lab(suite(1));
  site.provider.serve("/models", { data: [{ id: "scripted-model", context_length: 400 }] });
  site.provider.script("word ".repeat(400));
  expect((await site.run(SMALL)).notes).toEqual([expect.stringContaining("held fewer rounds of history")]);
});

test("a run of version 1 shows the errors that it hid, and gives no verdict on a trimming that it never had", async () => {
  const site = await lab(suite(1));
  const { frozen: _, ...plan } = await site.call("/plan", { ...SMALL, samples: 1 });
  const { db, runner } = site.app;
  await runner.store.create("old", "owner", { ...plan, version: 1, drift: { ...plan.drift, rounds: 2 } }, "nobody");
  await runner.store.cancel("old");
  for (const variant of [0, 1, 2]) {
    const base = { variant, question: 0, sample: 0, text: "", checks: [], promptTokens: 0, replyTokens: 0 };
    const rows = {
      "1.r": { round: 1, status: "cut", text: "Fi", error: "Broke off." },
      "1.c": { round: 1, status: "chatter", error: "Refused." },
      "2.r": { round: 2, status: "fail", text: "Old." },
    };
    for (const [key, trial] of Object.entries(rows)) {
      const row = { run: "old", key: `${variant}.0.0.${key}`, trial: JSON.stringify({ ...base, ...trial }) };
      await db.insertInto("trials").values(row).execute();
    }
  }
  const { results, notes } = await site.call("/old");
  expect(results).toMatchObject({
    variants: Array(3).fill({ errors: 2, cut: 0 }),
    differences: [{ from: "none", to: "pinned" }],
  });
  expect(notes[0]).toContain("says nothing about trimming");
  expect((await site.resume("old")).progress.done).toBe(9);
  expect(JSON.stringify(await site.call("/old/replies"))).not.toMatch(/Old\.|error/);
});
