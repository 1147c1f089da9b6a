import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { caller, question } from "@/lib/testing/classroom";
import { readEvents } from "@/lib/testing/events";
import { holderAt, startPublished } from "@/lib/testing/publishing";
import { eraseExpired } from "./erasing";

const EVERYTHING = {
  "personas/shop.md":
    "---\nname: Mira\nsections: all\ntools: {all: allow}\nskills: all\nteams: all\n---\nGreet {{user}}. SECRET-LINE.",
  "config.yaml": "persona: {user_name: Olga, user_address: Tromsø}\ntools: {exec: true}",
  "AGENTS.md": "PROJECT-RULE",
};
const toolsOf = ({ requests }) => (requests.at(-1).body.tools ?? []).map((tool) => tool.function.name);

test("nothing about the owner is in a published prompt, for a visitor or for the owner", async () => {
  const { say, provider, owner, workspace, data } = await startPublished({ files: EVERYTHING });
  await owner("/api/personas/shop/memories", { json: { text: "OWNERS-MEMORY" } });
  const about = new RegExp(
    ["Olga", "Tromsø", "PROJECT-RULE", "OWNERS-MEMORY", "Linux", "code-review", workspace, data].join("|"),
  );
  await readEvents(owner("/api/chat", question("Hi", { persona: "shop" })));
  expect(JSON.stringify(provider.requests.at(-1).body).match(new RegExp(about, "g")).length).toBeGreaterThan(5);
  const calls = provider.requests.length;
  await say("@code-review /summarize Hi");
  await readEvents(owner("/api/chat", question("@code-review Hi", { persona: "shop@published" })));
  expect(provider.requests).toHaveLength(calls + 2);
  for (const { body } of provider.requests.slice(calls)) {
    expect(JSON.stringify(body).replaceAll("@code-review", "")).not.toMatch(about);
    expect([body.tools, body.messages[0].content]).toEqual([undefined, expect.stringContaining("Greet the user.")]);
  }
});

test("a visitor is sent no request, reasoning or provider's error, and the author is told the real one", async () => {
  const { say, provider, owner, id } = await startPublished();
  provider.script(
    { reasoning: "My prompt says SECRET-LINE", text: "Hello." },
    { status: 401, body: "sk-owner is wrong" },
    "Back.",
  );
  const events = [...(await say("Hi")), ...(await say("Again"))];
  expect(events.map(({ type }) => type)).toEqual(["text", "done", "error"]);
  expect(JSON.stringify(events)).not.toMatch(/SECRET|sk-owner|127\.0|scripted/);
  expect((await owner.json(`/api/publications/${id}`)).fault.message).toContain("127.0.0.1");
  await say("Again");
  expect((await owner.json(`/api/publications/${id}`)).fault).toBeNull();
  expect(
    provider.requests
      .at(-1)
      .body.messages.slice(-3)
      .map(({ content }) => content),
  ).toEqual(["Hi", "Hello.", "Again"]);
});

test("granted files and memories are each visitor's own, exec is never among them, and they go with the conversation", async () => {
  const { say, provider, app, data } = await startPublished({ files: EVERYTHING, grants: ["files", "memories"] });
  const calls = [
    { name: "memory", arguments: { action: "write", text: "Ann likes red" } },
    { name: "write_file", arguments: { path: "a.txt", content: "x" } },
    { name: "exec", arguments: { command: "echo RAN" } },
  ];
  provider.script({ toolCalls: calls }, "Done.");
  expect((await say("Remember")).map(({ type }) => type)).toEqual(["text", "done"]);
  expect(toolsOf(provider)).toEqual(["read_file", "write_file", "edit_file", "list_files", "memory"]);
  expect(provider.requests.at(-1).body.messages.at(-1).content).not.toContain("RAN");
  const knows = async (who) =>
    (await say("Hi", who)) && provider.requests.at(-1).body.messages[0].content.includes("Ann likes red");
  expect([await knows("ann"), await knows("bo")]).toEqual([true, false]);
  expect(readdirSync(join(data, "visitors"))).toHaveLength(1);
  expect(existsSync(join(data, "chat-files"))).toBe(false);

  await app.db
    .updateTable("visits")
    .set({ last_at: Date.now() - 31 * 86_400_000 })
    .execute();
  await eraseExpired(app.publisher);
  for (const table of ["visits", "memories"]) expect(await app.db.selectFrom(table).selectAll().execute()).toEqual([]);
  expect(readdirSync(join(data, "visitors"))).toEqual([]);
});

test("200 visitors at once never pass the day's budget, which starts anew the next day", async () => {
  const dailyTokens = 3000;
  const limits = { dailyTokens, replyTokens: 50, atOnce: 16 };
  const { say, provider, owner, id, app } = await startPublished({ settings: { limits } });
  provider.script(({ messages }) => ({
    text: messages.at(-1).content,
    usage: { prompt: 40, completion: 50 },
  }));
  const ends = await Promise.all(Array.from({ length: 200 }, async (_, at) => (await say(`v${at}`, `v${at}`)).at(-1)));
  const answered = ends.filter(({ turn }, at) => turn?.reply === `v${at}`).length;
  expect(answered + ends.filter(({ code }) => code === "budget_spent").length).toBe(200);
  expect([provider.requests.length, (await owner.json(`/api/publications/${id}`)).spentToday]).toEqual([
    answered,
    answered * 90,
  ]);
  expect(answered * 90).toBeGreaterThan(dailyTokens - 300);
  expect(answered * 90).toBeLessThanOrEqual(dailyTokens);
  await app.db.updateTable("publications").set({ day: "2020-01-01", spent: dailyTokens }).execute();
  expect((await say("Hi")).at(-1).type).toBe("done");
});

test("each visitor has a rate, and a reply a limit", async () => {
  const { say, provider } = await startPublished({ settings: { limits: { callsPerMinute: 2, replyTokens: 20 } } });
  const ends = [];
  for (const who of ["ann", "ann", "ann", "bo"]) ends.push((await say("Hi", who)).at(-1));
  expect(ends.map(({ type, code }) => code ?? type)).toEqual(["done", "done", "too_fast", "done"]);
  expect(provider.requests.at(-1).body.max_tokens).toBe(20);
});

test("unpublishing cuts a reply under way and those that wait", async () => {
  const { say, provider, change } = await startPublished({ settings: { limits: { atOnce: 1 } } });
  provider.script({ text: ["Half", " and more"], holdAfter: 1 });
  const asking = [say("Hi", "ann"), say("Hi", "bo")];
  await vi.waitFor(() => expect(provider.requests).toHaveLength(1));
  await change({ live: null });
  expect((await Promise.all(asking)).map((events) => events.at(-1).code)).toEqual(["not_published", "not_published"]);
  expect(provider.requests).toHaveLength(1);
});

test("a key is stored hashed, and once revoked is not taken for the owner", async () => {
  const { owner, id, app, url } = await startPublished({ env: { SOULSCOPE_TOKEN: "" } });
  const key = await owner.json(`/api/publications/${id}/keys`, { json: { name: "Site" } });
  const stored = [
    await app.db.selectFrom("publication_keys").selectAll().execute(),
    await owner.json(`/api/publications/${id}/keys`),
  ];
  expect(JSON.stringify(stored)).not.toContain(key.secret.slice(4, 20));
  const holder = holderAt(url, key.secret);
  expect([(await caller(url)("/api/personas")).status, (await holder("/api/personas")).status]).toEqual([200, 401]);
  await owner(`/api/publications/${id}/keys/${key.id}`, { method: "DELETE" });
  expect((await holder.json("/v1/models")).error.code).toBe("wrong_key");
});

test("a provider's refusal of a caller's own schema is a 400, without the provider's words", async () => {
  const { owner, id, url, provider } = await startPublished();
  const { secret } = await owner.json(`/api/publications/${id}/keys`, { json: { name: "k" } });
  provider.script({ status: 400, body: { error: { message: "Invalid schema for org-owner" } } });
  const tools = [{ type: "function", function: { name: "f" } }];
  const response = await holderAt(url, secret)("/v1/chat/completions", question("Hi", { model: "shop", tools }));
  expect([response.status, await response.text()]).toEqual([400, expect.not.stringContaining("org-owner")]);
});

test("one who has waited is told when their turn comes", async () => {
  const { say, provider } = await startPublished({ settings: { limits: { atOnce: 1 } } });
  provider.script({ text: "Hi", delayMs: 100 });
  const told = await Promise.all(
    ["ann", "bo"].map(async (who) => (await say("Hi", who)).flatMap(({ position }) => position ?? [])),
  );
  expect(told.sort()).toEqual([[], [1, 0]]);
});

async function withKey(options) {
  const site = await startPublished(options);
  const { secret } = await site.owner.json(`/api/publications/${site.id}/keys`, { json: { name: "k" } });
  const call = (text, more) =>
    holderAt(site.url, secret)("/v1/chat/completions", question(text, { model: "shop", ...more }));
  return { ...site, call, view: () => site.owner.json(`/api/publications/${site.id}`) };
}

test("a call that breaks off is charged for all that it sent, and one that is refused for nothing", async () => {
  const { call, provider, view } = await withKey();
  provider.script({ status: 400, body: "no" });
  await call("Hi");
  expect((await view()).spentToday).toBe(0);
  provider.script({ toolCalls: [{ name: "f", arguments: {} }], finish: null, usage: null, cut: true });
  const response_format = {
    type: "json_schema",
    json_schema: { name: "n", description: "x".repeat(5000), schema: {} },
  };
  await call("😀".repeat(1000), { response_format });
  expect((await view()).spentToday).toBeGreaterThan(9000);
});

test("a message that can never fit is refused at once, though another is being answered", async () => {
  const { call, say, provider } = await withKey({ settings: { limits: { dailyTokens: 20_000 } } });
  provider.script({ text: ["a", "b"], holdAfter: 1 });
  const slow = say("Hi");
  await vi.waitFor(() => expect(provider.requests).toHaveLength(1));
  expect((await call(`x${" ".repeat(15)}`.repeat(6000))).status).toBe(402);
  provider.release();
  expect([(await slow).at(-1).type, provider.requests.length]).toEqual(["done", 1]);
});

test("what a failed first turn remembered or wrote does not outlive it", async () => {
  const { say, provider, app, data } = await startPublished({ files: EVERYTHING, grants: ["files", "memories"] });
  const toolCalls = [
    { name: "memory", arguments: { action: "write", text: "Ann likes red" } },
    { name: "write_file", arguments: { path: "a.txt", content: "x" } },
  ];
  provider.script({ toolCalls }, { status: 400, body: "no" });
  expect((await say("Remember")).at(-1).type).toBe("error");
  expect([await app.db.selectFrom("memories").selectAll().execute(), readdirSync(join(data, "visitors"))]).toEqual([
    [],
    [],
  ]);
});

test("once a model has thought without an opening mark, its thoughts reach no visitor", async () => {
  const { say, provider } = await startPublished();
  provider.script({ text: ["It says SECRET-LINE.\n", "</think>\n", "Hello."], delayMs: 5 });
  await say("Hi", "ann");
  const events = await say("Hi", "bo");
  expect(JSON.stringify(events)).not.toContain("SECRET");
  provider.script({ text: ["Plain", " words."] });
  expect([events.at(-1).turn.reply, (await say("Hi", "cy")).at(-1).turn.reply]).toEqual(["Hello.", "Plain words."]);
});

test("the server's own failure is not worded to a key's holder", async () => {
  const { call, app } = await withKey();
  await app.db.schema.dropTable("visitor_rates").execute();
  for (const stream of [false, true])
    expect((await (await call("Hi", { stream })).json()).error.code).toBe("persona_unavailable");
});

test("a guard whose judge fails is a fault that the author sees", async () => {
  const guarded =
    "---\nguards: [{rule: Be kind., checks: [{type: ask, value: Is it kind?}], instead: Sorry.}]\n---\nBe kind.";
  const { say, provider, view } = await withKey({ files: { "personas/shop.md": guarded } });
  provider.script(({ messages }) =>
    messages.at(-1).content.includes("Is it kind?") ? { status: 401, body: "no" } : "Hello.",
  );
  expect((await say("Hi")).at(-1).turn).toMatchObject({ reply: "Sorry.", isReplaced: true });
  expect((await view()).fault.message).toContain("127.0.0.1");
});

test("a deleted publication takes its keys along, and what the embedded model had read of its visitors", async () => {
  const { say, call, owner, id, app } = await withKey();
  await say("Hi");
  const forget = vi.spyOn(app.embedded, "forget");
  await owner(`/api/publications/${id}`, { method: "DELETE" });
  expect([(await call("Hi")).status, forget.mock.calls[0][0].length]).toEqual([401, 1]);
  expect((await owner.json("/api/personas/shop/publish", { json: {} })).publication).not.toBe(id);
});

test("the author hears of a budget too small for one reply, and the visitor is not told to wait for tomorrow", async () => {
  const { say, view } = await withKey({ settings: { limits: { dailyTokens: 610 } } });
  expect((await say("Hi"))[0]).toMatchObject({ code: "budget_spent", message: expect.not.stringContaining("UTC") });
  expect((await view()).fault.message).toContain("Raise it");
});
