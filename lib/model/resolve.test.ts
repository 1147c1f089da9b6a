import { expect, test } from "vitest";
import { normaliseBaseUrl } from "./endpoint";
import { type Environment, environmentConnections } from "./environment";
import { resolveTarget } from "./resolve";
import { NOTHING_SAVED as EMPTY, type Saved } from "./saved-settings";

const PAGE: Saved = {
  ...EMPTY,
  active: "custom",
  temperature: 0,
  connections: [
    {
      provider: "custom",
      name: "Page",
      server: "custom",
      models: [],
      baseUrl: "https://page.example",
      apiKey: "page-key",
      model: "page",
      contextTokens: 999,
    },
  ],
};
const CONFIG = { provider: "ollama", model: "config", temperature: 1, max_tokens: 7 };

const resolve = (env: Environment, saved = EMPTY, config = {}, choice = {}) =>
  resolveTarget({ environment: environmentConnections(env), saved, config }, choice);

test("the request wins, then the environment, the page, config.yaml and the embedded model", () => {
  const env = { DEEPSEEK_API_KEY: "k" };
  expect(resolve(env, PAGE, CONFIG, { provider: "custom" })).toMatchObject({ source: "request", model: "page" });
  expect(resolve(env, PAGE, CONFIG, { model: "other" })).toMatchObject({
    model: "other",
    endpoint: { provider: "deepseek" },
  });
  expect(resolve(env, PAGE, CONFIG)).toMatchObject({ source: "environment", model: "deepseek-flash" });
  expect(resolve({}, PAGE, CONFIG)).toMatchObject({
    source: "settings",
    contextTokens: 999,
    sampling: { temperature: 0, max_tokens: 7 },
  });
  expect(resolve({}, EMPTY, CONFIG)).toMatchObject({ source: "config", model: "config" });
  expect(resolve({})).toMatchObject({ source: "default", endpoint: null });
});

test.each<[Environment, string | undefined, string | undefined]>([
  [{ DEEPSEEK_API_KEY: " k\n" }, "https://api.deepseek.com", "deepseek-flash"],
  [{ OPENAI_API_KEY: "k", OPENAI_MODEL: "m" }, "https://api.openai.com/v1", "m"],
  [
    { OPENAI_API_KEY: "k", OPENAI_BASE_URL: "https://a.example/v1", DEEPSEEK_API_KEY: "d" },
    "https://a.example/v1",
    undefined,
  ],
  [{ BASE_URL: "https://a.example", API_KEY: "k", MODEL_ID: "m" }, "https://a.example", "m"],
  [{ BASE_URL: "/", API_KEY: "k", OPENAI_API_KEY: "" }, undefined, undefined],
])("reads %j", (env, baseUrl, model) => {
  const target = resolve(env);
  expect([target.endpoint?.baseUrl, target.model, target.endpoint?.apiKey]).toEqual([baseUrl, model, baseUrl && "k"]);
});

test("a stored key does not follow an address from the environment", () => {
  expect(resolve({ OPENAI_BASE_URL: "https://other.example" }, PAGE)).toMatchObject({
    endpoint: { apiKey: "" },
    contextTokens: null,
  });
});

test("refuses a provider that is unknown, or has no key", () => {
  expect(() => resolve({}, EMPTY, {}, { provider: "nope" })).toThrow(/Use one of: deepseek/);
  expect(() => resolve({}, EMPTY, { provider: "openai" })).toThrow(/Add it in Settings/);
});

test("completes an address that has no scheme", () => {
  expect(normaliseBaseUrl(" localhost:1234/v1 ")).toBe("http://localhost:1234/v1");
  expect(normaliseBaseUrl("api.example.com")).toBe("https://api.example.com");
});

test.each(["not a url", "ftp://a.example", "https://u:secret@a.example", "https://a.example?key=secret"])(
  "refuses the address %s, naming the variable and not the value",
  (url) => {
    expect(() => resolve({ OPENAI_BASE_URL: url })).toThrow(/^OPENAI_BASE_URL must be(?!.*secret)/);
  },
);

test.each([
  ["https://api.anthropic.com/v1/", "anthropic"],
  ["https://generativelanguage.googleapis.com/v1beta/openai/", "gemini"],
  ["https://mine.openai.azure.com/openai/v1", "azure"],
  ["https://mine.services.ai.azure.com/openai/v1", "azure"],
  ["https://w1.ap-southeast-1.maas.aliyuncs.com/compatible-mode/v1", "qwen"],
  ["https://dashscope.aliyuncs.com/compatible-mode/v1", "qwen"],
  ["https://api.moonshot.ai/v1", "kimi"],
  ["https://open.bigmodel.cn/api/paas/v4", "zhipu"],
  ["https://api.anthropic.com.example/v1", "custom"],
])("knows the service at %s, under the id that old chats hold", (url, server) => {
  expect(resolve({ OPENAI_BASE_URL: url }).endpoint).toMatchObject({ provider: "custom", server });
  const saved = { ...PAGE, connections: PAGE.connections.map((page) => ({ ...page, baseUrl: url })) };
  expect(resolve({}, saved).endpoint).toMatchObject({ provider: "custom", server });
});

test("two sets of variables are two connections", () => {
  const env = { OPENAI_BASE_URL: "https://a.example", BASE_URL: "https://b.example", API_KEY: "b", MODEL_ID: "m" };
  expect(resolve(env).endpoint).toMatchObject({ provider: "custom", baseUrl: "https://a.example", apiKey: "" });
  expect(resolve(env, EMPTY, {}, { provider: "custom.env" }).endpoint).toMatchObject({ apiKey: "b" });
});
