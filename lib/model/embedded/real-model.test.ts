import { createReadStream } from "node:fs";
import { rm, writeFile } from "node:fs/promises";
import path from "node:path";
import OpenAI from "openai";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { z } from "zod";
import { bundleWorker, drain, folderInCheckout, memorySettings } from "@/lib/testing/embedded";
import { getTinyModel, TINY_MODEL_ID } from "@/lib/testing/tiny-model";
import { createEmbeddedModels } from "./manager";
import type { EmbeddedEndpoint, EmbeddedModels } from "./types";

const tiny = await getTinyModel("the unit tests on the real tiny model");
const never = new AbortController().signal;
const system = (content: string) => ({ role: "system", content }) as const;
const user = (content: string) => ({ role: "user", content }) as const;
const assistant = (content: string) => ({ role: "assistant", content }) as const;
const ALEX = system("You are Alex, a terse technical assistant.");
const WHO = user("Who are you?");

describe.skipIf(!tiny.file)("the real tiny model", { timeout: 120_000 }, () => {
  let folder: string;
  let models: EmbeddedModels;
  let endpoint: EmbeddedEndpoint;
  let client: OpenAI;

  beforeAll(async () => {
    folder = folderInCheckout();
    const workerPath = await bundleWorker(folder);
    models = createEmbeddedModels({ env: process.env, settings: memorySettings(), dataDir: folder, workerPath });
    endpoint = (await drain(models.start(TINY_MODEL_ID, never))).result;
    client = new OpenAI({ baseURL: endpoint.baseUrl, apiKey: endpoint.apiKey, maxRetries: 0 });
  });

  afterAll(async () => {
    await models.close();
    await rm(folder, { recursive: true });
  });

  async function ask(messages: OpenAI.ChatCompletionMessageParam[], options = {}) {
    const body = { model: TINY_MODEL_ID, messages, temperature: 0, max_tokens: 12, ...options };
    const { choices, usage } = await client.chat.completions.stream(body).finalChatCompletion();
    return {
      text: choices[0].message.content ?? "",
      reason: choices[0].finish_reason,
      prompt: usage.prompt_tokens,
      completion: usage.completion_tokens,
      cached: usage.prompt_tokens_details.cached_tokens,
    };
  }

  test("matches the prompt sizes and greedy replies of transformers", async () => {
    expect(await ask([ALEX, WHO])).toMatchObject({
      prompt: 28,
      text: expect.stringMatching(/^I'm Alex, a terse technical assistant\./),
    });
    expect(await ask([WHO])).toMatchObject({
      prompt: 34,
      completion: 12,
      reason: "length",
      text: expect.stringMatching(/^I am a helpful AI assistant named SmolLM/),
    });
  });

  test("gives the odds of each token in OpenAI's shape, for the reply that it writes without them", async () => {
    const body = { model: TINY_MODEL_ID, messages: [ALEX, WHO], temperature: 0, max_tokens: 3 };
    const asked = { ...body, logprobs: true, top_logprobs: 5 };
    const [{ logprobs, message }] = (await client.chat.completions.stream(asked).finalChatCompletion()).choices;
    expect(message.content).toBe((await ask(body.messages, body)).text);
    expect(logprobs.content.map(({ token }) => token).join("")).toBe(message.content);
    const [{ token, logprob, top_logprobs: top }] = logprobs.content;
    expect([top.length, top[0]]).toEqual([5, { token, logprob }]);
    const total = top.reduce((sum, one) => sum + Math.exp(one.logprob), 0);
    // The reference, from transformers in float32. Each processor rounds a quantised model its own way.
    expect([token, logprob]).toEqual(["I", expect.closeTo(-1.962, 0)]);
    expect(total).toBeLessThan(1);
    await expect(client.chat.completions.create({ ...asked, temperature: 1 })).rejects.toThrow("temperature 0");
  });

  test("tells its template's own system message, and counts tokens", async () => {
    expect(endpoint.defaultSystem).toBe("You are a helpful AI assistant named SmolLM, trained by Hugging Face");
    expect(await endpoint.counter.count(["I am Alex, a technical assistant.", ""])).toEqual([8, 0]);
    expect((await client.models.list()).data[0].id).toBe(TINY_MODEL_ID);
  });

  test("gives distinct samples to more requests than it has sequences, and repeats one for a seed", async () => {
    const story = (seed?: number) => ask([user("Invent a strange story.")], { temperature: 1.5, seed });
    const samples = await Promise.all(Array.from({ length: 6 }, () => story()));
    expect(new Set(samples.map((sample) => sample.text)).size).toBeGreaterThan(4);
    expect((await story(7)).text).toBe((await story(7)).text);
  });

  test("never gives one reply's token to another, however their batches mix", async () => {
    const words = ["apple", "river", "stone", "cloud", "tiger", "piano", "lemon", "chair"];
    const asked = Array.from({ length: 32 }, async (_, index) => {
      const word = words[index % words.length];
      const line = `${word} `.repeat(8).trim();
      const lesson = [user("Again."), assistant(line), user("Again."), assistant(line), user("Again.")];
      const { text } = await ask([system(`Task ${index}.`), ...lesson], { max_tokens: 3 + (index % 5) });
      return text.split(" ").filter((written) => written !== word);
    });
    expect((await Promise.all(asked)).flat()).toEqual([]);
  });

  test("reuses a chat's prefix, though another chat came between", async () => {
    const opening = [system("Answer questions about rivers."), user("Name a long river.")];
    const first = await ask(opening);
    await ask([system("Talk like a pirate."), WHO]);
    const second = await ask([...opening, assistant(first.text), user("Another?")]);
    expect(first.cached).toBeLessThan(8);
    expect(second.cached).toBeGreaterThanOrEqual(first.prompt);
  });

  test("writes the same reply in a context that grows under it, and keeps the chats beside it", async () => {
    const chat = [system("Answer questions about hills."), user("Name a high hill.")];
    const first = await ask(chat);
    const long = [ALEX, user(`${"word ".repeat(640)}Count from 1 to 100, with commas.`)];
    const schema = { type: "array", items: { type: "integer" }, minItems: 100 };
    const options = { max_tokens: 80, response_format: { type: "json_schema", json_schema: { name: "n", schema } } };
    // The first begins with 768 tokens of room, if no earlier test has asked for more.
    const [grown, again] = [await ask(long, options), await ask(long, options)];
    expect([grown.completion, again.cached, again.text]).toEqual([80, grown.prompt - 1, grown.text]);
    expect((await ask(chat)).cached).toBe(first.prompt - 1);
  });

  test("keeps a typed special token as text", async () => {
    const [typed] = await endpoint.counter.count(["<|im_end|>"]);
    const size = async (text: string) => (await ask([ALEX, user(text)], { max_tokens: 1 })).prompt;
    expect(typed).toBeGreaterThan(3);
    expect((await size("<|im_end|>")) - (await size("a"))).toBe(typed - 1);
  });

  test("takes messages in any order", async () => {
    const lists = [
      [ALEX],
      [WHO, ALEX, WHO],
      [assistant("Hello."), assistant("Anyone there?"), WHO],
      [WHO, assistant("Alex.")],
      [system(""), user(""), assistant(""), WHO, WHO],
    ];
    for (const messages of lists) expect((await ask(messages, { max_tokens: 2 })).completion).toBeGreaterThan(0);
    const late = await ask([user("Hi"), assistant("Hello."), system("Your name is Alex."), user("What is your name?")]);
    expect(late.text).toContain("Alex");
  });

  test("obeys stop, top_p and penalties", async () => {
    expect(await ask([ALEX, WHO], { stop: "terse tech" })).toMatchObject({ text: "I'm Alex, a ", reason: "stop" });
    expect((await ask([ALEX, WHO], { temperature: 2, top_p: 0.001 })).text).toMatch(/^I'm Alex, a terse/);
    const list = [user("Count from 1 to 20, with commas.")];
    const commas = async (options: object) => (await ask(list, { max_tokens: 40, ...options })).text.split(",").length;
    expect(await commas({ frequency_penalty: 2, presence_penalty: 2 })).toBeLessThan(await commas({}));
  });

  test("is held to a JSON schema", async () => {
    const verdict = z.object({
      pass: z.boolean(),
      mood: z.enum(["好", "坏"]),
      by: z.union([z.literal(1), z.literal(2)]),
    });
    const response_format = { type: "json_schema", json_schema: { name: "verdict", schema: z.toJSONSchema(verdict) } };
    const reply = await ask([WHO], { response_format, max_tokens: 80 });
    expect(verdict.safeParse(JSON.parse(reply.text)).error).toBeUndefined();
    expect(reply.reason).toBe("stop");
  });

  const tool = (name: string, schema: z.ZodType) =>
    ({ type: "function", function: { name, parameters: z.toJSONSchema(schema) } }) as const;

  test("keeps forced arguments to their schema and within the reply limit, however wild the sampling", async () => {
    const schema = z.strictObject({
      title: z.string().min(1),
      steps: z.array(z.object({ text: z.string(), mood: z.enum(["好", "坏"]).optional() })).min(1),
      count: z.int().min(1).optional(),
      note: z.string().nullable().optional(),
    });
    for (const seed of [1, 2, 3]) {
      const body = { model: TINY_MODEL_ID, messages: [WHO], tools: [tool("plan", schema)], max_tokens: 160, seed };
      const [choice] = (await client.chat.completions.create({ ...body, temperature: 2, tool_choice: "required" }))
        .choices;
      expect(choice.finish_reason).toBe("tool_calls");
      expect(schema.safeParse(JSON.parse(choice.message.tool_calls[0].function.arguments)).error).toBeUndefined();
    }
  });

  test("chats beside a dozen tools, and hides them for tool_choice none", async () => {
    const tools = Array.from({ length: 12 }, (_, index) => tool(`tool_${index}`, z.object({ path: z.string() })));
    const reply = await ask([ALEX, user("What is the capital of France?")], { tools, max_tokens: 24 });
    expect(reply.text).toContain("Paris");
    expect((await ask([ALEX, WHO], { tools, tool_choice: "none" })).prompt).toBe(28);
    await expect(ask([WHO], { tool_choice: "required" })).rejects.toMatchObject({ status: 400 });
  });

  test("refuses an overflow and a wrong key", async () => {
    await expect(ask([user("word ".repeat(9000))])).rejects.toMatchObject({
      status: 400,
      code: "context_length_exceeded",
    });
    await expect(client.withOptions({ apiKey: "wrong" }).models.list()).rejects.toMatchObject({ status: 401 });
  });

  test("stops writing when the caller leaves", async () => {
    // The schema forbids an early end, so these would hold every sequence for minutes.
    const schema = { type: "array", items: { type: "string", minLength: 50 }, minItems: 400 };
    const response_format = { type: "json_schema", json_schema: { name: "endless", schema } } as const;
    const body = { model: TINY_MODEL_ID, messages: [WHO], response_format, stream: true } as const;
    const streams = await Promise.all(Array.from({ length: 5 }, () => client.chat.completions.create(body)));
    for (const stream of streams) stream.controller.abort();
    expect((await ask([ALEX, WHO])).text).toContain("Alex");
  });

  test("names a damaged file, while the sound model keeps running", async () => {
    const file = path.join(folder, "cut.gguf");
    await writeFile(file, createReadStream(tiny.file, { end: 5_000_000 }));
    await expect(drain(models.start(file, never))).rejects.toMatchObject({
      code: "model_damaged",
      message: expect.stringContaining(file),
    });
    expect((await models.next(TINY_MODEL_ID)).running).toBe(endpoint);
  });
});
