import { expect, onTestFinished, test } from "vitest";
import { createApp } from "@/lib/server/app";
import { lab, obeysSign, SOUL, suite } from "@/lib/testing/lab";

test("Effect: the plan states its calls, and the result gives rates, a difference and the replies behind them", async () => {
  const site = await lab();
  expect((await site.call("/plan", { suite: "s" })).estimate.calls).toBe(40);
  expect(site.provider.requests).toEqual([]);
  const { id, status, plan, progress, results } = await site.run();
  expect([status, progress, site.provider.requests.length]).toEqual(["done", { done: 40, total: 40 }, 40]);
  expect(plan.variants[1]).toMatchObject({ modelName: "scripted-model", persona: { source: SOUL, origin: "saved" } });
  expect(results.variants).toMatchObject([
    { id: "none", rate: { value: 0, judged: 20 } },
    { id: "soul", rate: { value: 1 }, words: 2 },
  ]);
  expect(results.differences).toMatchObject([{ from: "none", to: "soul", value: 1, verdict: "higher" }]);
  expect(await site.call(`/${id}/replies?variant=1&question=3`)).toMatchObject(
    Array(2).fill({ text: "Fine. ZED", status: "pass" }),
  );
});

test("a draft and a past version are variants, the same prompt twice shows nothing, and two runs compare", async () => {
  const site = await lab();
  const { version } = site.app.personas.load("soul");
  await site.app.personas.save("soul", "Changed.", version);
  const old = await site.run({ variants: [{ version }, { source: "ZED" }] });
  expect(old.results.differences).toMatchObject([
    { from: `soul@${version.slice(0, 7)}`, to: "soul@draft", verdict: "unclear" },
  ]);
  const now = await site.run({ variants: [{}] });
  expect((await site.call(`/${old.id}/against/${now.id}`))[0]).toMatchObject({
    to: "soul",
    value: -1,
    verdict: "lower",
  });
});

test("comparing runs pools the replies to a question that is asked twice", async () => {
  const site = await lab(
    `${suite(0)}${["ZED", "absent"].map((value) => `  - {vars: {question: q}, assert: [{type: contains, value: ${value}}]}\n`).join("")}`,
  );
  const [bare, signed] = [await site.run({ variants: [{ source: "Hi" }] }), await site.run({ variants: [{}] })];
  expect((await site.call(`/${bare.id}/against/${signed.id}`))[0].value).toBe(0.5);
});

test("errors and cut replies are counted apart from failures, and resuming asks only the errors again", async () => {
  const site = await lab(suite(4));
  const faults = { q0: { status: 400, body: {} }, q1: { text: "Fi", finish: "length" }, q2: { text: "Fi", cut: true } };
  site.provider.script((body) => faults[body.messages.at(-1).content] ?? "ZED");
  const { id, results } = await site.run({ variants: [{}] });
  expect(results.variants[0]).toMatchObject({ errors: 4, cut: 2, rate: { value: 1, judged: 2 } });
  site.provider.script("ZED");
  await site.call(`/${id}/resume`, {});
  expect((await site.finish(id)).results.variants[0]).toMatchObject({ errors: 0, cut: 2 });
  expect(site.provider.requests).toHaveLength(12);
});

test("Sections: with a model that obeys exactly one section, it finds that one and no other", async () => {
  const { results } = await (await lab()).run({ experiment: "sections" });
  expect(results.sections.map(({ title, matters }) => [title, matters])).toEqual([
    ["Role", false],
    ["Sign", true],
    ["Style", false],
  ]);
  expect(results.sections[1]).toMatchObject({
    tokens: expect.any(Number),
    byCheck: [{ removed: { value: 1 }, alone: { value: 1 } }],
  });
});

test("Drift: a pinned persona holds, a trimmed one is lost, and no probe enters the history", async () => {
  const site = await lab();
  const { results, plan } = await site.run({ experiment: "drift", rounds: 5, keep: 2, samples: 3 });
  expect(results.variants.map(({ id, byRound }) => `${id} ${byRound.map(({ value }) => value).join("")}`)).toEqual([
    "pinned 11111",
    "trimmed 11100",
    "none 00000",
  ]);
  expect(site.provider.requests).toHaveLength(plan.estimate.calls);
  expect(
    site.provider.requests
      .flatMap(({ body }) => body.messages.slice(0, -1))
      .filter(({ content }) => /^q\d/.test(content)),
  ).toEqual([]);
});

test("a rubric is judged by the model, with its reason; no verdict is an error", async () => {
  const site = await lab(suite(2, "{type: llm-rubric, value: is polite}"));
  site.provider.script(({ messages: [{ content }] }) => {
    if (!content.includes("<rubric>is polite")) return "Reply.";
    return content.includes("q0") ? '```json\n{"reason": "Curt.", "pass": false}\n```' : "Hard to say.";
  });
  const { id } = await site.run({ variants: [{}], samples: 1 });
  expect(await site.call(`/${id}/replies`)).toMatchObject([
    { status: "fail", checks: [{ reason: "Curt." }] },
    { status: "error" },
  ]);
});

test("the concurrency limit holds, and a restart resumes without repeating finished calls", async () => {
  const site = await lab();
  site.provider.script((body, index) => (index < 7 ? obeysSign(body) : { text: "x", holdAfter: 0 }));
  const id = await site.start({ concurrency: 3 });
  await expect.poll(() => site.provider.requests.length).toBe(10);
  await site.app.runner.close();
  expect(await site.call(`/${id}`)).toMatchObject({ status: "running", progress: { done: 7 } });
  expect(site.provider.requests).toHaveLength(10);

  site.provider.script(obeysSign);
  const restarted = await createApp(site.app.options);
  onTestFinished(() => restarted.close());
  restarted.runner.adoptAbandoned();
  await expect.poll(async () => (await site.call(`/${id}`)).status, { timeout: 20_000 }).toBe("done");
  expect(site.provider.requests).toHaveLength(10 + 33);
});

test("cancelling disconnects the calls in flight", async () => {
  const site = await lab();
  site.provider.script({ text: "x", holdAfter: 0 });
  const id = await site.start({ concurrency: 2 });
  await expect.poll(() => site.provider.requests.length).toBe(2);
  await site.call(`/${id}/cancel`, {});
  await expect.poll(() => site.provider.requests.map(({ disconnected }) => disconnected)).toEqual([true, true]);
  expect((await site.call(`/${id}`)).status).toBe("cancelled");
});

test("429s are waited out, and a wrong key stops the run at once", async () => {
  const site = await lab(suite(1));
  const busy = { status: 429, headers: { "retry-after": "0" }, body: {} };
  site.provider.script(busy, busy, busy, busy, "ZED");
  expect((await site.run({ variants: [{}], concurrency: 1 })).results.variants[0]).toMatchObject({
    errors: 0,
    rate: { judged: 2 },
  });
  site.provider.script({ status: 401, body: {} });
  expect(await site.run({ concurrency: 1 })).toMatchObject({
    status: "failed",
    error: { code: "provider_auth" },
    progress: { done: 0 },
  });
});

test("a run cancelled on another server and resumed here has one worker", async () => {
  const site = await lab(suite(2));
  site.provider.script({ text: "ZED", holdAfter: 0 }, "ZED");
  const id = await site.start({ variants: [{}], concurrency: 1 });
  await expect.poll(() => site.provider.requests.length).toBe(1);
  const first = site.app.runner.ended(id);
  await site.app.runner.store.cancel(id);
  await site.app.runner.resume(id, "en");
  site.provider.release();
  await first;
  expect((await site.finish(id)).status).toBe("done");
  // Four replies, and the one that was in flight.
  expect(site.provider.requests).toHaveLength(5);
});

test("a broken stream, which reports no usage, is left out of the mean tokens", async () => {
  const site = await lab(suite(1));
  site.provider.script({ text: "Fi", cut: true }, { text: "ZED", usage: { prompt: 40, completion: 8 } });
  const { results } = await site.run({ variants: [{}] });
  expect(results.variants[0]).toMatchObject({ errors: 1, promptTokens: 40, replyTokens: 8 });
});
