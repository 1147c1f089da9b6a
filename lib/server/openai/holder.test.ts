import OpenAI from "openai";
import { expect, test, vi } from "vitest";
import { eraseVisits } from "@/lib/publish/erasing";
import { turnsOf } from "@/lib/publish/visits";
import { TOKEN } from "@/lib/testing/classroom";
import { startPublished } from "@/lib/testing/publishing";
import { GEMINI_DETAILS, strictOpenRouter } from "@/lib/testing/strict-providers";

const ROOMY = { limits: { callsPerMinute: 1000 } };
const hi = [{ role: "user" as const, content: "hi" }];

async function start(options: Parameters<typeof startPublished>[0] = {}) {
  const site = await startPublished({ settings: ROOMY, ...options });
  const clientWith = (apiKey: string) => new OpenAI({ baseURL: `${site.url}/v1`, apiKey, maxRetries: 0 });
  const newKey = (name: string) => site.owner.json(`/api/publications/${site.id}/keys`, { json: { name } });
  const key = await newKey("Till");
  const client = clientWith(key.secret);
  const chat = (more = {}) => client.chat.completions.create({ model: "shop", messages: hi, ...more });
  const respond = (more = {}) => client.responses.create({ model: "shop", input: "hi", ...more });
  const sent = () => site.provider.requests.at(-1).body;
  return { ...site, key, newKey, client, clientWith, chat, respond, sent };
}

test("a key sees and calls the published text of its persona, and nothing else", async () => {
  const { client, chat, respond, owner, provider, sent } = await start();
  const { version } = await owner.json("/api/personas/shop");
  await owner("/api/personas/shop", { method: "PUT", json: { source: "EDITED", version } });
  await owner("/api/personas/pirate/publish", { json: {} });
  expect((await client.models.list()).data).toMatchObject([{ id: "shop@published", name: "Mira" }]);
  for (const model of ["shop", "shop@published", "SHOP@Published"]) {
    expect((await client.models.retrieve(model)).id).toBe("shop@published");
    await chat({ model });
    expect(sent().messages[0].content).toContain("SECRET-LINE");
  }
  const answers = new Set();
  for (const model of ["pirate", "pirate@published", `shop@${version}`, "nobody", "../SOUL"])
    for (const call of [
      () => chat({ model, stream: true }),
      () => respond({ model }),
      () => client.models.retrieve(model.replace("../", "")),
    ])
      answers.add(await call().catch(({ status, code, message }) => `${status} ${code} ${message}`));
  expect([...answers]).toEqual([expect.stringMatching(/^404 model_not_found/)]);
  expect(provider.requests).toHaveLength(3);
});

test("the owner lists and calls what is published, and one version, with no meter", async () => {
  const { clientWith, owner, change, sent } = await start();
  const { version } = await owner.json("/api/personas/shop");
  await owner("/api/personas/shop", { method: "PUT", json: { source: "EDITED", version } });
  await change({ limits: { dailyTokens: 0 } });
  const { models, responses } = clientWith(TOKEN);
  const pinned = async () => (await models.list()).data.filter(({ id }) => id.includes("@"));
  expect(await pinned()).toMatchObject([{ id: "shop@published", name: "Mira" }]);
  for (const model of ["shop@published", `shop@${version}`]) {
    expect(await models.retrieve(model)).toMatchObject({ id: model, name: "Mira" });
    await responses.create({ model, input: "hi" });
    expect(sent().messages[0].content).toContain("SECRET-LINE");
  }
  await change({ live: null });
  expect(await pinned()).toEqual([]);
  await expect(models.retrieve("shop@published")).rejects.toMatchObject({ status: 404, code: "model_not_found" });
});

test("every name that worked still does after renames, even once another persona has taken it", async () => {
  const { client, chat, owner, sent } = await start();
  expect((await owner("/api/personas/shop/rename", { json: { name: "store" } })).status).toBe(200);
  await owner("/api/personas/store/rename", { json: { name: "bikes" } });
  await owner("/api/personas/store", { method: "PUT", json: { source: "ANOTHER" } });
  await owner("/api/personas/store/publish", { json: {} });
  expect((await client.models.list()).data).toMatchObject([{ id: "bikes@published" }]);
  for (const model of ["shop", "store", "store@published", "bikes"]) {
    await chat({ model });
    expect(sent().messages[0].content).toContain("SECRET-LINE");
  }
});

test("a holder gets usage, and neither reasoning nor a provider's words", async () => {
  const { chat, respond, provider, url, key } = await start();
  provider.script({ text: ["HIDDEN", "</think>", "Hello"], usage: { prompt: 9, completion: 2 } });
  const whole = [await chat(), await respond()];
  expect(whole).toMatchObject([{ usage: { total_tokens: 11 } }, { usage: { total_tokens: 11 }, output_text: "Hello" }]);
  expect(JSON.stringify(whole)).not.toContain("HIDDEN");
  const headers = { authorization: `Bearer ${key.secret}` };
  const body = JSON.stringify({ model: "shop", input: "hi", messages: hi, stream: true });
  for (const [reply, shown] of [
    [{ reasoning: "HIDDEN", text: "Hello" }, "Hello"],
    [{ status: 401, body: "HIDDEN" }, "persona_unavailable"],
  ] as const)
    for (const path of ["responses", "chat/completions"]) {
      provider.script(reply);
      const text = await (await fetch(`${url}/v1/${path}`, { method: "POST", headers, body })).text();
      expect(text).toContain(shown);
      expect(text).not.toMatch(/HIDDEN|SECRET-LINE/);
    }
});

test("the reasoning that a call carries reaches the provider again, unread by the holder", async () => {
  const { chat, provider, sent } = await start({ env: { OPENAI_MODEL: "google/gemini-3" } });
  provider.script(strictOpenRouter);
  const tools = [{ type: "function", function: { name: "get_current_time", strict: true } }];
  const { message } = (await chat({ tools })).choices[0];
  expect(JSON.stringify(message)).not.toContain("Let me");
  const messages = [...hi, message, { role: "tool", tool_call_id: message.tool_calls[0].id, content: "noon" }];
  expect((await chat({ tools, messages, parallel_tool_calls: false })).choices[0].message.content).toBe("It is 42.");
  expect(sent()).toMatchObject({ parallel_tool_calls: false, tools });
  expect(sent().messages.slice(-2)).toMatchObject([
    { reasoning_details: GEMINI_DETAILS },
    { tool_call_id: "call_0", content: "noon" },
  ]);
});

test("each call is one closed conversation under the key's name, with the latest context", async () => {
  const { app, chat } = await start();
  const earlier = Array.from({ length: 30 }, (_, at) => ({
    role: at % 2 ? "assistant" : "user",
    content: `${at} ${"x ".repeat(at === 29 ? 2000 : 1)}`,
  }));
  await chat({ messages: [{ role: "system", content: "RULES" }, ...earlier, ...hi] });
  const visits = await app.db.selectFrom("visits").selectAll().execute();
  expect(visits).toMatchObject([{ via: "key", label: "Till", is_open: 0 }]);
  const [{ question, reply, before }] = await turnsOf(app.db, visits[0].id, 5);
  expect([question, reply, before.length, before[0].content, before[1].content]).toEqual([
    "hi",
    "OK",
    13,
    "RULES",
    "18 x ",
  ]);
  expect(before.at(-1).content).toHaveLength(2000);
});

test("a key's users have their own files", async () => {
  const { chat, respond, provider } = await start({
    grants: ["files"],
    files: { "personas/shop.md": "---\ntools: [read_file, write_file]\n---\nYou keep notes." },
  });
  const using = (name: string, json: object) =>
    provider.script({ toolCalls: [{ name, arguments: json }] }, ({ messages }) => messages.at(-1).content);
  using("write_file", { path: "a.txt", content: "ANN'S NOTE" });
  await chat({ user: "ann" });
  const read = async (who: object) => {
    using("read_file", { path: "a.txt" });
    return (await respond(who)).output_text.includes("ANN'S NOTE");
  };
  expect([await read({ safety_identifier: "ann" }), await read({ user: "bob" }), await read({})]).toEqual([
    true,
    false,
    false,
  ]);
});

test("a reference finds the caller's own reply, until the author deletes it", async () => {
  const { app, id, respond, newKey, clientWith, provider, sent } = await start();
  provider.script("FIRST", "OK");
  const input = [
    ...hi,
    { type: "item_reference", id: (await respond()).output[0].id },
    ...hi,
  ] as OpenAI.Responses.ResponseInput;
  await respond({ input });
  expect(sent().messages.at(-2)).toEqual({ role: "assistant", content: "FIRST" });
  const gone = { status: 404, code: "not_found" };
  await expect(respond({ input, user: "bob" })).rejects.toMatchObject(gone);
  await expect(
    clientWith((await newKey("Other")).secret).responses.create({ model: "shop", input }),
  ).rejects.toMatchObject(gone);
  await eraseVisits(app.publisher, { publication: id });
  await expect(respond({ input })).rejects.toMatchObject(gone);
});

test("a rate is the key's, whichever user calls, and a spent budget is not retried", async () => {
  const { change, chat, respond, client } = await start({ settings: { limits: { callsPerMinute: 1 } } });
  await chat({ user: "ann" });
  const fast = await respond({ user: "bob", stream: true }).catch((error) => error);
  expect(fast).toMatchObject({ status: 429, type: "rate_limit_error", code: "too_fast" });
  expect(Number(fast.headers.get("retry-after"))).toSatisfy((seconds) => seconds > 30 && seconds <= 60);

  await change({ limits: { callsPerMinute: 100, dailyTokens: 100 } });
  const counted = vi.fn(fetch);
  const patient = client.withOptions({ maxRetries: 2, fetch: counted });
  const spent = await patient.responses.create({ model: "shop", input: "hi", stream: true }).catch((error) => error);
  expect(spent).toMatchObject({ status: 402, type: "insufficient_quota", code: "budget_spent" });
  expect(counted).toHaveBeenCalledOnce();
  expect((Date.now() + spent.headers.get("retry-after") * 1000) % 86_400_000).toBeLessThan(10_000);
});

test.each([
  ["revoking", 401, "wrong_key"],
  ["unpublishing", 404, "not_published"],
])("%s ends a reply under way, and refuses the next call", async (act, status, code) => {
  const { client, chat, owner, change, id, key, provider } = await start();
  provider.script({ text: ["a", "b"], holdAfter: 1 });
  const stream = await client.responses.create({ model: "shop", input: "hi", stream: true });
  if (act === "revoking") await owner(`/api/publications/${id}/keys/${key.id}`, { method: "DELETE" });
  else await change({ live: null });
  await expect(async () => {
    for await (const _ of stream);
  }).rejects.toMatchObject({ code });
  await vi.waitFor(() => expect(provider.requests[0].disconnected).toBe(true));
  await expect(chat()).rejects.toMatchObject({ status, code });
  if (act === "unpublishing") expect((await client.models.list()).data).toEqual([]);
});
