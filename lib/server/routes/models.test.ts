import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { settingsStore } from "@/lib/db/settings";
import type { ModelChoice } from "@/lib/model/types";
import { readEvents } from "@/lib/testing/events";
import type { SandboxOptions } from "@/lib/testing/sandbox";
import { startTestApp } from "@/lib/testing/test-app";

async function start(options?: SandboxOptions) {
  const site = await startTestApp(options);
  const json = async (...request: Parameters<typeof site.fetch>) => (await site.fetch(...request)).json();
  const put = (change: object) => json("/api/model/settings", { method: "PUT", json: change });
  return {
    ...site,
    json,
    put,
    at: (path: string) => `${site.provider.baseUrl}/${path}`,
    add: (connection: object) => put({ connection: { server: "custom", ...connection } }),
    remove: (id: string) => json(`/api/model/settings/${id}`, { method: "DELETE" }),
    store: (value: object) => settingsStore(site.app.db, "owner").set("model", value),
    offered: async () => (await json("/api/model")).choices.map(({ provider, model }) => `${provider}:${model}`),
    /** What reached the provider, or the refusal. */
    async chat(model?: ModelChoice) {
      const response = await site.fetch("/api/chat", { json: { model, messages: [{ role: "user", content: "Hi" }] } });
      if (!response.ok) return (await response.json()).error;
      const request = (await readEvents(response)).find(({ type }) => type === "request");
      return { ...site.provider.requests.at(-1), size: request.model.contextTokens };
    },
  };
}

test("each connection has its own key, models and sizes, beside the environment's", async () => {
  const { add, at, chat, offered, json } = await start();
  const models = [{ id: "big", contextTokens: 9000 }, { id: "big", contextTokens: 9000 }, { id: "plain" }];
  await add({ name: "Work", baseUrl: at("work"), apiKey: "work-key", model: "small", contextTokens: 4000, models });
  await add({ name: "家里", baseUrl: at("home") });
  expect(await offered()).toEqual([
    "custom:scripted-model",
    "work:small",
    "work:big",
    "work:plain",
    "custom-2:scripted-model",
  ]);
  expect(await chat({ provider: "work" })).toMatchObject({ body: { model: "small" }, size: 4000 });
  expect(await chat({ provider: "work", model: "plain" })).toMatchObject({ size: null });
  expect(await chat({ provider: "work", model: "big" })).toMatchObject({
    path: "/v1/work/chat/completions",
    headers: { authorization: "Bearer work-key" },
    size: 9000,
  });
  expect((await chat({ provider: "custom-2" })).headers).not.toHaveProperty("authorization");
  expect(JSON.stringify([await json("/api/model"), await json("/api/model/settings")])).not.toMatch(/work-key|sk-test/);
});

test("a new name changes no id, and no two names are the same", async () => {
  const { add, at, chat, json } = await start();
  await add({ name: "Work", baseUrl: at("work"), apiKey: "work-key" });
  await add({ name: "OpenAI", baseUrl: at("relay") });
  const { connections } = await add({ provider: "work", name: "Office", baseUrl: at("work") });
  expect(connections).toMatchObject([{ provider: "work", name: "Office" }, { provider: "openai-2" }]);
  expect((await json("/api/model")).choices[1].label).toBe("scripted-model · Office");
  expect((await chat({ provider: "work" })).headers.authorization).toBe("Bearer work-key");
  expect((await add({ name: "office", baseUrl: at("other") })).error.code).toBe("name_taken");
});

test("adding twice adds one, and a second account at the same address is another", async () => {
  const { add, at } = await start();
  const first = { server: "deepseek", baseUrl: at("hosted"), apiKey: "one" };
  await Promise.all([add(first), add(first)]);
  expect((await add({ ...first, apiKey: "two" })).connections).toMatchObject([
    { provider: "deepseek", name: "DeepSeek" },
    { provider: "deepseek-2", name: "DeepSeek 2" },
  ]);
});

test("a removed connection's chats go to no other address, and come back with it", async () => {
  const { add, put, at, chat, remove, json } = await start({ useProvider: false });
  await put({ connection: { server: "custom", name: "Work", baseUrl: at("old") }, use: true });
  await add({ server: "ollama", baseUrl: at("far") });
  expect((await chat()).path).toBe("/v1/old/chat/completions");
  for (const id of ["work", "work", "ollama"]) expect((await remove(id)).active).toBeNull();

  const gone = { code: "provider_not_set", message: expect.stringContaining('"Work" was removed') };
  expect((await add({ provider: "work", baseUrl: at("old") })).error).toMatchObject(gone);
  await add({ name: "Work", baseUrl: at("new") });
  expect(await chat({ provider: "work" })).toMatchObject(gone);
  const { providers } = await json("/api/model");
  expect(["work", "ollama", "work-2", "vllm"].filter((id) => providers.includes(id))).toEqual(["work-2", "vllm"]);

  await add({ baseUrl: at("old") });
  expect((await chat({ provider: "work" })).path).toBe("/v1/old/chat/completions");
});

test("the other models are offered when config.yaml names a connection that is gone", async () => {
  const { add, at, json } = await start({ useProvider: false, files: { "config.yaml": "model: {provider: work}" } });
  await add({ name: "Home", baseUrl: at("home"), model: "m" });
  expect((await json("/api/model")).error).toMatchObject({
    code: "unknown_provider",
    details: { choices: [{ provider: "home", model: "m" }] },
  });
});

test("version 1's settings and routes work, also where the environment has the same id", async () => {
  const { store, put, at, chat, offered, remove } = await start();
  const old = { provider: "custom", baseUrl: at("saved"), apiKey: "old-key", model: "kept", contextTokens: 5000 };
  await store({ version: 1, active: "custom", temperature: 0.3, maxTokens: null, connections: [old] });
  expect(await put({ maxTokens: 50 })).toMatchObject({
    active: "custom",
    connections: [{ provider: "custom", requestId: "custom.saved", model: "kept", contextTokens: 5000, hasKey: true }],
  });
  expect(await offered()).toEqual(["custom:scripted-model", "custom.saved:kept"]);
  expect(await chat({ provider: "custom", model: "any" })).toMatchObject({
    path: "/v1/chat/completions",
    headers: { authorization: "Bearer sk-test" },
  });
  const { apiKey, ...keyless } = old;
  expect((await put({ connection: { ...keyless, model: "next" } })).connections).toHaveLength(1);
  expect(await chat({ provider: "custom.saved" })).toMatchObject({
    path: "/v1/saved/chat/completions",
    headers: { authorization: `Bearer ${apiKey}` },
    body: { model: "next", temperature: 0.3 },
    size: 5000,
  });
  expect((await remove("custom")).connections).toEqual([]);
});

test("version 2's sample opens", async () => {
  const { store, app } = await start({ useProvider: false });
  await store(JSON.parse(readFileSync("lib/testing/fixtures/v2/model-settings.json", "utf8")));
  await app.models.settings.change({});
  expect(await app.models.describe()).toMatchObject({ provider: "work", model: "kept-model", contextTokens: 4096 });
  expect((await app.models.describe({ provider: "work.saved", model: "other-model" })).contextTokens).toBe(32768);
  await expect(app.models.describe({ provider: "home" })).rejects.toThrow('"Home" was removed');
});

test("the environment's connection takes its sizes from one saved for the same address", async () => {
  const { add, provider, chat } = await start();
  await add({ baseUrl: provider.baseUrl, apiKey: "other", contextTokens: 3000 });
  expect(await chat()).toMatchObject({ size: 3000, headers: { authorization: "Bearer sk-test" } });
});

test.each([
  ["azure", "key", { "api-key": "key" }],
  ["anthropic", "key", { "x-api-key": "key", "anthropic-version": "2023-06-01" }],
])("%s gets its key in its own header, and not at a new address", async (server, apiKey, headers) => {
  const { add, at, chat, json, provider } = await start();
  await add({ server, baseUrl: at("own"), apiKey, model: "m" });
  expect((await chat({ provider: server })).headers).toMatchObject(headers);
  await json("/api/model/test", { json: { provider: server, server, baseUrl: at("moved"), model: "m" } });
  expect(provider.requests.at(-1)?.path).toBe("/v1/moved/chat/completions");
  expect(Object.values(provider.requests.at(-1)?.headers ?? {}).join()).not.toContain(apiKey);
});

test("Gemini's models are listed as a request names them, and Azure's list of base models is not offered", async () => {
  const { json, provider } = await start();
  provider.serve("/models", { data: [{ id: "models/gemini-x" }] });
  const list = (server: string) => json("/api/model/list", { json: { server, baseUrl: provider.baseUrl } });
  expect(await list("gemini")).toEqual([{ id: "gemini-x", contextTokens: null }]);
  expect(await list("azure")).toEqual([]);
});

test("Ollama is known by its answers, and its size caps a larger one from Settings", async () => {
  const { add, at, chat, provider } = await start({ env: { OPENAI_MODEL: "qwen" } });
  provider.serve("/models", { data: [{ id: "other:1b" }, { id: "qwen:latest" }] });
  provider.serve("/api/generate", { done: true });
  const loaded = (size: number) =>
    provider.serve("/api/ps", { models: [{ name: "qwen:latest", context_length: size }] });
  const loads = () => provider.lookups.filter(({ path }) => path === "/api/generate").length;
  loaded(4096);
  expect([(await chat()).size, (await chat()).size, loads()]).toEqual([4096, 4096, 1]);
  loaded(8192);
  expect([(await chat()).size, loads()]).toEqual([8192, 2]);
  await add({ server: "ollama", baseUrl: at("v1"), model: "qwen", contextTokens: 99_000 });
  expect((await chat({ provider: "ollama" })).size).toBe(8192);
  provider.serve("/api/generate", null);
  expect((await chat({ provider: "ollama", model: "other:1b" })).size).toBeNull();
});
