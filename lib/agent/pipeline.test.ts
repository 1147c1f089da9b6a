import { unlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { OWNER } from "@/lib/actor";
import { conversation, readEvents } from "@/lib/testing/events";
import { startTestApp } from "@/lib/testing/test-app";
import { previewRequest } from "./prepare";

const NOW = new Date("2026-03-01T23:30:00Z");
const TEXT_SECTIONS =
  "identity, personality, principles, safety, tone, project, memories, summary, channel, environment, time";
const persona = (header: string, body = "# Role\nBe useful.\n") => `---\n${header}\n---\n${body}`;

async function preview(site, more = {}) {
  const request = await previewRequest(site.app, {
    messages: conversation(1),
    actor: OWNER,
    locale: "en",
    now: NOW,
    ...more,
  });
  const textOf = (id) => {
    const { message, start, end } = request.sections.find((section) => section.id === id);
    return request.body.messages[message].content.slice(start, end);
  };
  return { ...request, ids: request.sections.map(({ id }) => id), system: request.body.messages[0].content, textOf };
}

test("sections come in their order, steadiest first, and together they are the system message", async () => {
  const config = "persona:\n  user_name: Lin\n  user_address: Hangzhou\n  ai_name: Nova";
  const site = await startTestApp({ files: { "config.yaml": config } });
  const request = await preview(site, {
    source: persona(`sections: [${TEXT_SECTIONS.split(", ").reverse()}]`),
    summary: { text: "We met.", rounds: 0 },
    chatId: "c1",
    mode: "plan",
    reminder: "In French.",
    timeZone: "Asia/Shanghai",
  });
  const stable = ["identity", "persona:role", "personality", "principles", "safety", "tone", "boundary"];
  const changing = ["project", "summary", "channel", "environment"];
  expect(request.ids).toEqual([...stable, ...changing, "time", "reminder"]);
  expect([...stable, ...changing].map(request.textOf).join("")).toBe(request.system);
  expect(request.textOf("identity")).toMatch(/Nova[\s\S]*Lin[\s\S]*Hangzhou/);
  expect(request.textOf("personality")).toContain("Professional");
  expect(request.textOf("environment")).toMatch(
    /2026-03-02 \(Monday\)[\s\S]*Asia\/Shanghai[\s\S]*scripted-model[\s\S]*plan/,
  );
  expect(request.body.messages[1].content).toMatch(/^u1\n\n.*07:30.*\n\n.*In French/);
  expect(request.system).not.toMatch(/07:30|French|\{\{/);
  expect(request.problems).toEqual([]);
});

test("empty sections vanish, and a Chinese body gets Chinese wording", async () => {
  const site = await startTestApp({ files: { "AGENTS.md": "" } });
  const request = await preview(site, {
    source: persona("sections: project, memories, summary, tone", "你是一只猫。"),
  });
  expect(request.ids).toEqual(["persona:intro", "tone"]);
  expect(request.textOf("tone")).toContain("语气与篇幅");
});

test("a source that fails is reported, and the turn goes on; absent wording falls back on the shipped", async () => {
  const site = await startTestApp({ files: { "AGENTS.md": Uint8Array.of(1, 2, 3), prompt: null } });
  const request = await preview(site, {
    source: persona("sections: [project, personality, safety]\npersonality: grumpy"),
  });
  expect(request.ids).toEqual(["persona:role", "safety"]);
  expect(request.problems).toEqual([expect.stringContaining("AGENTS.md"), expect.stringMatching(/"grumpy".*humorous/)]);
});

test("CLAUDE.md stands in for AGENTS.md, and a custom personality for a preset", async () => {
  const config = "persona:\n  personality: Custom\n  custom_personality: Speak in haiku.";
  const site = await startTestApp({ files: { "claude.md": "Use tabs.", "config.yaml": config } });
  unlinkSync(join(site.workspace, "AGENTS.md"));
  const request = await preview(site, { source: persona("sections: [project, personality]") });
  expect(request.textOf("project")).toContain("Use tabs.");
  expect(request.textOf("personality")).toBe("# Personality\nSpeaking style: Speak in haiku.\n\n");
});

test("macros work only where a persona opts in, and unknown braces stay", async () => {
  const site = await startTestApp({ files: { "config.yaml": "persona:\n  user_name: $& {{char}}" } });
  const body = "{{Char}} meets {{user}} on {{date}}. {{other}} {{constructor}}";
  expect((await preview(site, { source: persona("name: Bo", body) })).system).toBe(body);
  expect((await preview(site, { source: persona("name: Bo\nmacros: true", body), timeZone: "UTC" })).system).toBe(
    "Bo meets $& {{char}} on 2026-03-01. {{other}} {{constructor}}",
  );
});

test("headings are switched off by name", async () => {
  const site = await startTestApp();
  const source = persona("skip: [intro, two words, Same~2]", "Top\n# Two Words\na\n# Same\nb\n# Same\nc\n");
  expect((await preview(site, { source })).system).toBe("# Same\nb\n");
});

test("the greeting and the examples are real turns that trimming leaves alone", async () => {
  const site = await startTestApp({ files: { "config.yaml": "history:\n  max_rounds: 0" } });
  const source = persona("greeting: Hi\nexamples:\n  - {user: Q, assistant: A}", "P");
  const { body } = await preview(site, { source, messages: conversation(5) });
  expect(body.messages.map(({ role, content }) => `${role} ${content}`)).toEqual([
    "system P",
    "assistant Hi",
    "user Q",
    "assistant A",
    "user u5",
  ]);
});

test("a request names the limit that dropped its rounds, and filling the context lifts all but the model's", async () => {
  const site = await startTestApp({
    files: { "config.yaml": "history: {max_rounds: 6, drop_rounds: 4}\npersona: {max_history_messages: 12}" },
  });
  const messages = conversation(14);
  expect((await preview(site, { messages: conversation(6) })).limit).toBeUndefined();
  expect(await preview(site, { messages })).toMatchObject({ dropped: 8, limit: { by: "rounds", size: 6 } });
  const filled = await preview(site, { messages, fillContext: true });
  expect(filled).toMatchObject({ kept: 14, dropped: 0, limit: undefined, maxRounds: 6, fillContext: true });
  const tail = await preview(site, { messages, fillContext: true, earlierRounds: 3 });
  expect(tail).toMatchObject({ kept: 14, dropped: 3, limit: { by: "request", size: 14 } });
  const student = await preview(site, { messages, fillContext: true, actor: { ...OWNER, role: "student" } });
  expect(student).toMatchObject({ dropped: 8, fillContext: undefined });
});

test("the smaller history limit wins, and stepped trimming holds its cut however much the client posts", async () => {
  const site = await startTestApp({
    files: { "config.yaml": "history: {max_rounds: 99, drop_rounds: 4}\npersona: {max_history_messages: 15}" },
  });
  const dropped = [];
  for (let rounds = 8; rounds <= 14; rounds++)
    dropped.push((await preview(site, { messages: conversation(rounds) })).dropped);
  expect(dropped).toEqual([0, 4, 4, 4, 4, 8, 8]);
  const tail = await preview(site, { messages: conversation(14).slice(6), earlierRounds: 3 });
  expect([tail.dropped, tail.body.messages[1].content]).toEqual([8, "u9"]);
});

test("dropped rounds are folded into the summary; a failed one is made up for on the next turn", async () => {
  const files = { "SOUL.md": persona("sections: summary"), "config.yaml": "history:\n  max_rounds: 2" };
  const site = await startTestApp({ files });
  const turn = (rounds, summary) =>
    readEvents(site.fetch("/api/chat", { json: { messages: conversation(rounds), summary } }));
  const old = { text: "OLD", rounds: 1 };

  site.provider.script({ status: 400, body: {} }, "reply");
  const failed = await turn(4, old);
  expect(failed.map(({ type }) => type)).not.toContain("summary");
  expect(failed.findLast(({ type }) => type === "request").problems).toEqual([
    expect.stringContaining("summary was not updated"),
  ]);
  expect(site.provider.requests.at(-1).body.messages[0].content).toContain("OLD");

  const usage = { prompt: 10, completion: 1 };
  site.provider.script({ text: "NEW", usage }, { text: "reply", usage });
  const events = await turn(5, old);
  const [folding, answering] = site.provider.requests.slice(-2).map(({ body }) => body.messages[0].content);
  expect(folding).toMatch(/OLD[\s\S]*u2[\s\S]*a3$/);
  expect(answering).toContain("NEW");
  expect(events).toContainEqual({ type: "summary", text: "NEW", rounds: 3 });
  expect(events.filter(({ type }) => type === "text" || type === "usage")).toMatchObject([
    { text: "reply" },
    { prompt: 20 },
  ]);
});
