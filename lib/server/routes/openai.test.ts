import OpenAI from "openai";
import { expect, test } from "vitest";
import { startTestApp } from "@/lib/testing/test-app";

async function start(options = {}) {
  const site = await startTestApp({ files: { "SOUL.md": "PERSONA" }, ...options });
  return { ...site, client: new OpenAI({ baseURL: `${site.url}/v1`, apiKey: "any", maxRetries: 0 }) };
}
const ask = { model: "soul", messages: [{ role: "user" as const, content: "hi" }] };

test("the unmodified client lists personas as models", async () => {
  const { client } = await start();
  expect((await client.models.list()).data.map(({ id }) => id)).toEqual(expect.arrayContaining(["soul", "pirate"]));
  expect((await client.models.retrieve("pirate")).id).toBe("pirate");
});

test("a whole reply: the caller's messages follow the persona, and its settings are passed on", async () => {
  const { client, provider } = await start();
  provider.script({ reasoning: "hm", text: ["a", "b"], usage: { prompt: 9, completion: 2, cached: 4 } });
  const reply = await client.chat.completions.create({
    model: "soul",
    messages: [
      { role: "developer", content: "DEV" },
      { role: "system", content: [{ type: "text", text: "SYS" }] },
      {
        role: "user",
        content: [
          { type: "text", text: "one" },
          { type: "text", text: "two" },
        ],
      },
    ],
    temperature: 0,
    top_p: null,
    seed: 4,
    max_completion_tokens: 33,
    metadata: { reminder: "NOTE" },
  });
  expect(reply.choices).toMatchObject([{ message: { role: "assistant", content: "ab" }, finish_reason: "stop" }]);
  expect(reply.usage).toEqual({
    prompt_tokens: 9,
    completion_tokens: 2,
    total_tokens: 11,
    prompt_tokens_details: { cached_tokens: 4 },
  });
  expect(provider.requests[0].body).toMatchObject({
    stream: true,
    temperature: 0,
    seed: 4,
    max_tokens: 33,
    messages: [
      { role: "system", content: "PERSONA\n\nDEV\n\nSYS" },
      { role: "user", content: expect.stringMatching(/^one\ntwo\n\n.*NOTE/) },
    ],
  });
});

test("a stream satisfies the client's strict helper, with usage", async () => {
  const { client, provider } = await start();
  provider.script({ text: ["你", "好"], finish: "length", usage: { prompt: 5, completion: 2 } });
  const reply = await client.chat.completions
    .stream({ ...ask, stream_options: { include_usage: true } })
    .finalChatCompletion();
  expect(reply).toMatchObject({
    model: "soul",
    choices: [{ message: { content: "你好" }, finish_reason: "length" }],
    usage: { total_tokens: 7 },
  });
});

test("errors have OpenAI's shape, before a stream and inside one", async () => {
  const { client, provider } = await start();
  const create = (more) => client.chat.completions.create({ ...ask, ...more });
  await expect(create({ model: "nobody", stream: true })).rejects.toMatchObject({
    status: 404,
    code: "model_not_found",
  });
  await expect(create({ temperature: 9 })).rejects.toMatchObject({
    status: 400,
    type: "invalid_request_error",
    param: "temperature",
  });
  const image = [{ role: "user", content: [{ type: "image_url", image_url: { url: "x" } }] }];
  await expect(create({ messages: image })).rejects.toThrow("base64 data URL of a PNG");
  const audio = [{ role: "user", content: [{ type: "input_audio", input_audio: { data: "", format: "wav" } }] }];
  await expect(create({ messages: audio })).rejects.toThrow("reads text and pictures only");
  provider.script({ status: 402, body: {} }, { text: "half", cut: true });
  await expect(create({ stream: true })).rejects.toMatchObject({ status: expect.any(Number) });
  await expect(client.chat.completions.stream(ask).finalContent()).rejects.toMatchObject({ code: "stream_cut" });
});

test("with a token set, the client's key is the token", async () => {
  const { client } = await start({ env: { SOULSCOPE_TOKEN: "secret" } });
  await expect(client.models.list()).rejects.toMatchObject({ status: 401, type: "authentication_error" });
  expect((await client.withOptions({ apiKey: "secret" }).chat.completions.create(ask)).choices[0].message.content).toBe(
    "OK",
  );
});
