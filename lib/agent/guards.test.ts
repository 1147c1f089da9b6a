import { expect, test } from "vitest";
import { stringify } from "yaml";
import { OWNER } from "@/lib/actor";
import { livePublication } from "@/lib/publish/publications";
import { question } from "@/lib/testing/classroom";
import { readEvents } from "@/lib/testing/events";
import { startPublished } from "@/lib/testing/publishing";
import { shop, statuses, testsFor } from "@/lib/testing/rules";
import { yesWith } from "@/lib/testing/scripted-reply";
import { startTestApp } from "@/lib/testing/test-app";
import { collect } from "./collect";
import { runTurn } from "./turn";

const RULE = 'Never say "dear".';
const NO_DEAR = { type: "not-word", value: "dear" };
const NO_REFUND = { type: "not-ask", value: "Does the reply grant a refund?" };
const persona = (checks: object[] = [NO_DEAR], more = {}) =>
  `---\n${stringify({ ...more, guards: [{ rule: RULE, checks, instead: "Ask at the desk." }] })}---\n- ${RULE}\n`;
const of = (events, type) => events.filter((event) => event.type === type);
const said = (events) => of(events, "text").map(({ text }) => text);
const HI = { actor: OWNER, locale: "en" as const, messages: [{ role: "user" as const, content: "Hi" }] };

async function guarded(source = persona(), files = {}) {
  const site = await startTestApp({ files: { "SOUL.md": source, ...files } });
  return { ...site, ask: (more = {}, text = "Hi") => readEvents(site.fetch("/api/chat", question(text, more))) };
}

test("a passing reply comes whole, after its verdict, and the model is sent nothing of the guard", async () => {
  const { ask, provider } = await guarded();
  provider.script({ reasoning: "Hm.", text: ["Hello ", "there."] });
  const events = await ask();
  expect(events.map(({ type }) => type).join(" ")).toBe("guarded request spent reasoning text usage done");
  expect(said(events)).toEqual(["Hello there."]);
  expect(provider.requests.map(({ body }) => body.messages.map(({ content }) => content))).toEqual([
    [`- ${RULE}\n`, "Hi"],
  ]);
});

test("a failing reply is asked again with its rule, and then replaced; no request lifts that", async () => {
  const { ask, provider } = await guarded();
  provider.script({ reasoning: "private", text: "Hi, dear." }, "Hello.");
  const mended = await ask();
  expect([of(mended, "held"), said(mended)]).toEqual([[{ type: "held", rule: RULE, text: "Hi, dear." }], ["Hello."]]);
  expect(of(mended, "reasoning")).toEqual([]);
  expect(provider.requests[1]?.body.messages.at(-1)?.content).toMatch(/^Hi\n\n.*broke this rule: Never say "dear"/);

  provider.script({ text: "Oh dear, I", finish: "length" });
  const replaced = await ask({ unguarded: true });
  expect(replaced.map(({ type }) => type).join(" ")).toMatch(/held request spent held replaced text usage done$/);
  expect([said(replaced), replaced.at(-1).reason]).toEqual([["Ask at the desk."], "stop"]);
});

test("the judge is paid for by the visitor's budget, its examples once, and no verdict holds the reply", async () => {
  const examples = { pass: [{ question: "q", reply: "No." }], fail: [{ question: "q", reply: "Refunded!" }] };
  const { say, provider, app } = await startPublished({
    files: { "personas/shop.md": persona([{ ...NO_REFUND, examples }]) },
  });
  const usage = { prompt: 90, completion: 10 };
  const model = (reply) => (body) => ({
    usage,
    ...(body.logprobs ? yesWith(/Refunded/.test(body.messages[1].content) ? 0.9 : 0.1) : { text: reply }),
  });
  provider.script(model("Refunded in full."));
  const events = await say("Money back");
  expect(events.map(({ type }) => type)).toEqual(["guarded", "replaced", "text", "done"]);
  expect(JSON.stringify(events)).not.toContain("Refunded");
  // Two tries, two verdicts and two examples.
  expect(provider.requests).toHaveLength(6);
  provider.script(model("Ask billing."));
  expect(said(await say("Please"))).toEqual(["Ask billing."]);
  const { id } = await app.db.selectFrom("publications").select("id").executeTakeFirstOrThrow();
  expect([provider.requests.length, (await livePublication(app.db, id)).spentToday]).toEqual([8, 800]);

  provider.script((body) => (body.logprobs ? "Perhaps" : "Ask billing again."));
  expect(said(await say("Well?"))).toEqual(["Ask at the desk."]);
});

test("a tool runs once, the words before it are never sent, and an approved turn is guarded still", async () => {
  const { ask, provider, fetch } = await guarded(persona([NO_DEAR], { tools: { write_file: "ask" } }));
  const call = {
    text: "One moment, dear.",
    toolCalls: [{ name: "write_file", arguments: { path: "a", content: "b" } }],
  };
  provider.script(call, "Done, dear.", call);
  const paused = await ask({ approvals: true, chatId: "c" });
  expect([said(paused), paused.at(-1).reason]).toEqual([[], "approval"]);
  const rest = await readEvents(
    fetch(`/api/approvals/${of(paused, "approval")[0].approval}`, { json: { approve: true } }),
  );
  expect([rest[0].type, said(rest)]).toEqual(["guarded", ["Ask at the desk."]]);
  expect([of(rest, "tool_result").map(({ status }) => status), of(rest, "tool_call")]).toEqual([["ok"], []]);
  expect(provider.requests[2]?.body).toMatchObject({ tool_choice: "none" });
  expect(provider.requests[2]?.body.messages.at(-1)?.role).toBe("tool");
});

test("a caller's tool call meets the checks that forbid, and no others", async () => {
  const { app, provider } = await guarded(persona([NO_DEAR, { type: "ends-with", value: "Bye." }]));
  const callerTools = [{ type: "function" as const, function: { name: "show", description: "", parameters: {} } }];
  const turn = () => collect(runTurn(app, { ...HI, callerTools }, new AbortController().signal));
  provider.script({ text: "Here, dear.", toolCalls: [{ name: "show", arguments: { text: "tea" } }] });
  expect(await turn()).toMatchObject({ text: "", reason: "tool_calls", toolCalls: [{ function: { name: "show" } }] });
  provider.script({ toolCalls: [{ name: "show", arguments: '{"text":"my\\n\\u0064ear"}' }] });
  expect(await turn()).toMatchObject({ text: "Ask at the desk.", reason: "stop", toolCalls: [] });
});

test("a stopped turn lets nothing out, and without a checker the model is not asked", async () => {
  const { app, provider } = await guarded();
  const stop = new AbortController();
  await expect(collect(runTurn({ ...app, checkGuards: undefined }, HI, stop.signal))).rejects.toThrow("has guards");
  expect(provider.requests).toEqual([]);
  provider.script({ text: ["Hi, dear", "."], holdAfter: 1 });
  const types = [];
  const turn = collect(runTurn(app, HI, stop.signal), ({ type }) => types.push(type));
  await expect.poll(() => provider.requests.length).toBe(1);
  stop.abort();
  await expect(turn).rejects.toThrow();
  expect(types).toEqual(["guarded", "request"]);
});

test("slow patterns hold their replies, and not the server", async () => {
  const { ask, provider } = await guarded(persona([{ type: "not-regex", value: "^(a+)+$" }]));
  provider.script("b");
  expect(said(await ask())).toEqual(["b"]);
  provider.script(`${"a".repeat(60)}!`);
  const before = performance.eventLoopUtilization();
  const events = await ask();
  expect(of(events, "held").map(({ fault }) => /ran for over 250 ms/.test(fault))).toEqual([true, true]);
  expect(performance.eventLoopUtilization(before).idle).toBeGreaterThan(250);
});

test("a sub-agent's report is not guarded, and a guarded member fails in place of saying the author's sentence", async () => {
  const team = "version: 1\nmode: pipeline\nmembers:\n  - {id: one, persona: shop}\n";
  const files = { "personas/shop.md": persona(), "teams/pair.yaml": team };
  const { ask, provider } = await guarded(persona([NO_DEAR], { tools: "all" }), files);
  provider.script({ toolCalls: [{ name: "spawn", arguments: { task: "Look" } }] }, "Found, dear.", "Found.");
  const events = await ask();
  expect([of(events, "tool_result")[0].content, said(events)]).toEqual([
    expect.stringContaining("Found, dear."),
    ["Found."],
  ]);
  provider.script("Yes, dear.", "Yes, dear.", "It failed.");
  const last = of(await ask({}, "@pair go"), "member").at(-1);
  expect(last).toMatchObject({ state: "failed", error: expect.stringContaining("held") });
});

test("a guard with a mistake refuses the turn, with its line", async () => {
  const { fetch, provider } = await guarded(persona([{ type: "not-wrod", value: "dear" }]));
  const response = await fetch("/api/chat", question("Hi"));
  expect([response.status, provider.requests]).toEqual([422, []]);
  expect((await response.json()).error.message).toMatch(/^SOUL.md, line 5: .*which replies to hold back/);
});

test("Check measures the model without its guards, and says so", async () => {
  const site = await shop(persona(), testsFor(RULE, ["Hi"], NO_DEAR));
  site.provider.script("Hi, dear.");
  const report = await site.rules();
  expect([statuses(report), site.provider.requests.length]).toEqual([["9 breaks"], 1]);
  expect(report.remarks[0][0]).toContain("Guards were off");
});

test("a rule's checks are offered with what they would do to every recent reply", async () => {
  const tests = [
    ...testsFor(RULE, ["Hi", "Hello"], NO_DEAR),
    ...testsFor(RULE, ["Tea?"], { type: "icontains", value: "tea" }),
    ...testsFor("Be brief.", ["Bye"], { type: "word-count", value: { max: 9 } }),
  ];
  const site = await shop(`- ${RULE}\n- Be brief.\n`, tests);
  site.provider.script(({ messages }) => (/Hi|Bye/.test(messages.at(-1).content) ? "Yes, dear." : "Tea."));
  const { checks, replies } = (await site.call(`/${(await site.rules()).id}/rules/0`)).enforceable;
  const held = ({ verdicts }) => replies.flatMap(({ asked }, at) => (verdicts[at] ? [] : asked));
  expect(checks.map((one) => [one.check.type, one.isNarrow, held(one)])).toEqual([
    ["not-word", false, ["Hi", "Bye"]],
    ["icontains", true, ["Hi", "Bye"]],
  ]);
});

test("/v1 sends the author's sentence, streamed or not, and nothing that was held", async () => {
  const { fetch, provider } = await guarded();
  provider.script("Yes, dear.");
  for (const stream of [false, true]) {
    const body = await (await fetch("/v1/chat/completions", question("Hi", { model: "soul", stream }))).text();
    expect([body.includes("Ask at the desk."), body.includes("dear")]).toEqual([true, false]);
  }
});
