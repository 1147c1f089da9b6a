import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { memorySettings } from "@/lib/testing/embedded";
import { SCRIPTED_MODEL, type ScriptedProvider, startScriptedProvider } from "@/lib/testing/scripted-provider";
import { createEmbeddedModels } from "./embedded/manager";
import type { Environment } from "./environment";
import { createModels, type ModelService } from "./models";

const KEY = "sk-stored-secret";
const { signal } = new AbortController();
let server: ScriptedProvider;
let folder: string;

beforeEach(async () => {
  server = await startScriptedProvider();
  folder = await mkdtemp(path.join(tmpdir(), "soulscope-models-"));
});
afterEach(async () => {
  vi.unstubAllEnvs();
  await server.close();
  await rm(folder, { recursive: true });
});

function create(env: Environment = {}) {
  const settings = memorySettings();
  const embedded = createEmbeddedModels({
    env: { SOULSCOPE_MODELS: folder, HF_ENDPOINT: server.baseUrl },
    settings,
    dataDir: folder,
    workerPath: "",
  });
  return createModels({ env, settings, embedded, defaults: async () => ({}) });
}

async function chat(models: ModelService) {
  const { value: connection } = await models.connect(undefined, signal).next();
  if (!("stream" in connection)) throw new Error("A provider needs no preparation");
  const events = [];
  for await (const event of connection.stream(connection.prepare([{ role: "user", content: "hi" }], {}), signal))
    events.push(event);
  expect(events.at(-1)?.type).toBe("finish");
  return server.requests.at(-1);
}

const draft = (extra = {}) => ({
  provider: "custom",
  baseUrl: server.baseUrl,
  model: "",
  contextTokens: null,
  ...extra,
});

test.each([
  ["/v1/", "/v1/chat/completions"],
  ["/v1/chat/completions", "/v1/chat/completions"],
  ["/api/v4", "/api/v4/chat/completions"],
])("Base URL as pasted: %s", async (pasted, reached) => {
  const request = await chat(create({ OPENAI_BASE_URL: new URL(server.baseUrl).origin + pasted }));
  expect(request).toMatchObject({ path: reached, body: { model: SCRIPTED_MODEL } });
});

test("the client takes nothing from the process's OPENAI_ variables", async () => {
  for (const name of ["API_KEY", "ADMIN_KEY", "ORG_ID", "PROJECT_ID"]) vi.stubEnv(`OPENAI_${name}`, "leaked");
  vi.stubEnv("OPENAI_CUSTOM_HEADERS", "x-secret: leaked");
  const request = await chat(create({ OPENAI_BASE_URL: server.baseUrl }));
  expect(JSON.stringify([request?.headers, server.lookups])).not.toMatch(/leaked|authorization/);
});

test("a saved key is used at once, is never shown, and stays with its address", async () => {
  const models = create();
  await models.settings.change({ active: "custom", connection: draft({ apiKey: KEY }) });
  await models.settings.change({ connection: draft({ model: "other" }), temperature: 0 });
  expect(await chat(models)).toMatchObject({
    headers: { authorization: `Bearer ${KEY}` },
    body: { model: "other", temperature: 0 },
  });
  expect(JSON.stringify([await models.settings.view(), await models.overview()])).not.toContain(KEY);

  const moved = draft({ baseUrl: `${server.baseUrl}/moved` });
  await models.settings.test(moved, signal);
  await models.settings.change({ connection: moved });
  await chat(models);
  const seen = [...server.requests, ...server.lookups].filter((request) => request.path.includes("moved"));
  expect(seen.map(({ headers }) => headers.authorization)).toEqual(Array(4).fill(undefined));
});

test("changes made together are all kept, and forgetting returns to the embedded model", async () => {
  const { settings, describe } = create();
  await Promise.all([settings.change({ active: "custom", connection: draft() }), settings.change({ maxTokens: 5 })]);
  await expect(settings.change({ active: "openai" })).rejects.toMatchObject({ code: "provider_not_set" });
  expect(await settings.view()).toMatchObject({ active: "custom", maxTokens: 5 });
  await settings.forget("custom");
  expect(await describe()).toMatchObject({ provider: "embedded", baseUrl: null });
});

test.each([
  ["vLLM", { max_model_len: 8192 }, 8192],
  ["OpenRouter", { context_length: 65536 }, 65536],
  ["llama.cpp", { owned_by: "llamacpp", meta: { n_ctx_train: 99999 } }, 2048],
  ["a server that does not say", { context_length: "big" }, null],
])("finds the context size of %s, and asks once", async (_name, facts, size) => {
  server.serve("/models", { data: [{ id: "m", ...facts }, { id: "n" }] });
  server.serve("/props", { default_generation_settings: { n_ctx: 2048 } });
  const models = create({ OPENAI_BASE_URL: server.baseUrl, OPENAI_MODEL: "m" });
  await Promise.all([chat(models), chat(models)]);
  expect((await models.describe()).contextTokens).toBe(size);
  expect(server.lookups.filter((lookup) => lookup.path === "/v1/models")).toHaveLength(1);
});

test("a server with no model list still chats", async () => {
  server.serve("/models", null);
  const models = create({ OPENAI_BASE_URL: server.baseUrl });
  expect((await chat(models))?.body.model).toBe("default");
  await expect(models.settings.list(draft())).rejects.toMatchObject({ code: "provider_not_api" });
});

test("offers the current provider's models and each saved provider's own", async () => {
  server.serve("/models", { data: [{ id: "a" }, { id: "b" }] });
  const models = create({ OPENAI_BASE_URL: server.baseUrl, OPENAI_MODEL: "b" });
  await models.settings.change({ connection: draft({ provider: "vllm", model: "v" }) });
  const { choices } = await models.overview();
  expect(choices.map(({ provider, model }) => `${provider}/${model}`)).toEqual(["custom/b", "custom/a", "vllm/v"]);
  expect((await models.settings.view()).overriddenBy).toEqual(["OPENAI_BASE_URL", "OPENAI_MODEL"]);
});

test("a preview of the embedded model downloads nothing", async () => {
  expect(await create().peek()).toMatchObject({
    summary: { model: "Qwen3-1.7B", source: "default" },
    counter: { exact: false },
  });
  expect(server.lookups).toEqual([]);
});
