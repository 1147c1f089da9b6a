import OpenAI from "openai";
import { expect, onTestFinished, test, vi } from "vitest";
import { GEMINI_DETAILS, strictOpenAi, strictOpenRouter } from "@/lib/testing/strict-providers";
import { startTestApp } from "@/lib/testing/test-app";

async function start(env = {}) {
  const site = await startTestApp({ files: { "SOUL.md": "PERSONA" }, env });
  const { responses } = new OpenAI({ baseURL: `${site.url}/v1`, apiKey: "any", maxRetries: 0 });
  const create = (more) => responses.create({ model: "soul", input: "hi", ...more });
  return { ...site, responses, create, sent: () => site.provider.requests.at(-1).body };
}
const schema = { type: "object", properties: { city: { type: "string" } }, required: ["city"] };
const weather = { type: "function" as const, name: "weather", parameters: schema, strict: true };
const user = (text: string) => ({ role: "user", content: [{ type: "input_text", text }] });
const eventsIn = async (response: Response) =>
  (await response.text())
    .trim()
    .split("\n\n")
    .map((block) => {
      const [, line, json] = /^event: (.+)\ndata: (.+)$/.exec(block);
      return { line, ...JSON.parse(json) };
    });

test("a whole response: the caller's words follow the persona, and its settings are passed on", async () => {
  const { create, provider, sent } = await start();
  provider.script({ reasoning: "hm", text: ['{"city":', '"Oslo"}'], usage: { prompt: 9, completion: 2, cached: 4 } });
  const picture = { type: "input_image", image_url: "data:image/png;base64,AAAA", detail: "original" };
  const response = await create({
    instructions: "INSTRUCTIONS",
    input: [
      { role: "developer", content: "DEV" },
      { role: "user", content: [...user("Where?").content, picture] },
    ],
    text: { format: { type: "json_schema", name: "place", schema, strict: true } },
    reasoning: { effort: "minimal" },
    max_output_tokens: 33,
    temperature: 0,
    metadata: { reminder: "NOTE" },
  });
  expect(response).toMatchObject({
    object: "response",
    status: "completed",
    output_text: '{"city":"Oslo"}',
    output: [
      { type: "reasoning", summary: [{ text: "hm" }] },
      { type: "message", status: "completed" },
    ],
    usage: { input_tokens: 9, output_tokens: 2, total_tokens: 11, input_tokens_details: { cached_tokens: 4 } },
    metadata: { reminder: "NOTE" },
  });
  const image = { image_url: { url: picture.image_url, detail: "high" } };
  expect(sent()).toMatchObject({
    max_tokens: 33,
    temperature: 0,
    reasoning_effort: "low",
    response_format: { type: "json_schema", json_schema: { name: "place", schema, strict: true } },
    messages: [
      { content: "PERSONA\n\nINSTRUCTIONS\n\nDEV" },
      { content: expect.arrayContaining([expect.objectContaining(image)]) },
    ],
  });
  expect(JSON.stringify(sent().messages[1])).toContain("NOTE");
});

test("a stream's events are named, numbered and in order, and satisfy the client's helper", async () => {
  const { fetch, provider, responses } = await start();
  provider.script({
    reasoning: "hm",
    text: ["你", "好"],
    toolCalls: [{ name: "weather", arguments: { city: "Oslo" } }],
  });
  const asked = { model: "soul", input: "hi", tools: [weather] };
  const events = await eventsIn(await fetch("/v1/responses", { json: { ...asked, stream: true } }));
  const order = `created in_progress
    output_item.added reasoning_summary_part.added reasoning_summary_text.delta reasoning_summary_text.done
    reasoning_summary_part.done output_item.done
    output_item.added content_part.added output_text.delta output_text.delta output_text.done content_part.done
    output_item.done
    output_item.added function_call_arguments.delta function_call_arguments.done output_item.done completed`;
  expect(events).toMatchObject(
    order.split(/\s+/).map((end, at) => ({ line: `response.${end}`, type: `response.${end}`, sequence_number: at })),
  );
  const done = events.filter(({ type }) => type === "response.output_item.done");
  expect(done.map(({ output_index }) => output_index)).toEqual([0, 1, 2]);
  expect(events.at(-1).response.output).toEqual(done.map(({ item }) => item));
  const { output } = await responses.stream(asked).finalResponse();
  expect(output).toMatchObject([{}, { content: [{ text: "你好" }] }, { parsed_arguments: { city: "Oslo" } }]);
});

test("a reply at its limit is incomplete, and one that breaks off has failed", async () => {
  const { create, fetch, provider, responses } = await start();
  const stream = async () =>
    eventsIn(await fetch("/v1/responses", { json: { model: "soul", input: "hi", stream: true } }));
  provider.script({ text: "half", finish: "length" });
  const cutShort = {
    status: "incomplete",
    incomplete_details: { reason: "max_output_tokens" },
    output: [{ status: "incomplete" }],
  };
  expect(await create({})).toMatchObject(cutShort);
  expect((await stream()).at(-1)).toMatchObject({ type: "response.incomplete", response: cutShort });
  provider.script({ text: "half", cut: true });
  expect((await stream()).slice(-2)).toMatchObject([
    { type: "error", code: "stream_cut" },
    { type: "response.failed", response: { status: "failed", error: { code: "stream_cut" } } },
  ]);
  await expect(responses.stream({ model: "soul", input: "hi" }).finalResponse()).rejects.toMatchObject({
    code: "stream_cut",
  });
  await expect(create({})).rejects.toMatchObject({ status: 502, code: "stream_cut" });
});

test("what is not offered is refused by name, before a stream", async () => {
  const { create, provider } = await start();
  const refusals: [object, string, string][] = [
    [{ previous_response_id: "resp_1" }, "previous_response_id", "send the whole conversation"],
    [{ conversation: "conv_1" }, "conversation", "not kept"],
    [{ background: true }, "background", "stream it"],
    [{ tools: [{ type: "web_search" }] }, "tools.0.type", "built-in tools"],
    [
      { input: [{ role: "user", content: [{ type: "input_file", file_id: "f" }] }] },
      "input.0.content.0.type",
      "text and pictures only",
    ],
    [{ input: [{ type: "web_search_call" }] }, "input.0.type", "expected a message"],
    [{ input: 7 }, "input", "a list of items"],
    [{ max_output_tokens: 0 }, "max_output_tokens", "max_output_tokens"],
  ];
  for (const [more, param, words] of refusals)
    await expect(create({ ...more, stream: true })).rejects.toMatchObject({
      status: 400,
      param,
      message: expect.stringContaining(words),
    });
  await expect(create({ model: "nobody", stream: true })).rejects.toMatchObject({
    status: 404,
    code: "model_not_found",
  });
  expect(provider.requests).toEqual([]);
});

test("a second step as Vercel's SDK sends it: references for text and reasoning, and calls in full", async () => {
  const { create, provider, sent } = await start({ OPENAI_MODEL: "deepseek-flash" });
  const toolCalls = ["Oslo", "Rome"].map((city) => ({ name: "weather", arguments: { city } }));
  provider.script({ reasoning: "hm", text: "Looking.", toolCalls }, "Warm.");
  const settings = { tools: [weather], tool_choice: "auto", parallel_tool_calls: true };
  const [thought, said, ...calls] = (await create({ ...settings, input: [user("Weather?")] }))
    .output as never as Record<string, string>[];
  const input = [
    user("Weather?"),
    ...[thought, said].map(({ id }) => ({ type: "item_reference", id })),
    ...calls.map(({ type, call_id, name, arguments: json }) => ({ type, call_id, name, arguments: json })),
    ...calls.map(({ call_id }, at) => ({ type: "function_call_output", call_id, output: `${at} C` })),
  ];
  expect((await create({ ...settings, input })).output_text).toBe("Warm.");
  expect(sent()).toMatchObject({ parallel_tool_calls: true, tools: [{ function: { strict: true } }] });
  expect(sent().messages.slice(2)).toMatchObject([
    {
      role: "assistant",
      content: "Looking.",
      reasoning_content: "hm",
      tool_calls: [{ id: "call_0" }, { id: "call_1" }],
    },
    { role: "tool", tool_call_id: "call_0", content: "0 C" },
    { role: "tool", tool_call_id: "call_1", content: "1 C" },
  ]);
});

test("an item is kept for 30 days, also where its reader left, and not with store off", async () => {
  const { app, create, provider, responses, sent } = await start();
  const follow = (id: string) =>
    create({ input: [user("a"), { type: "item_reference", id }, user("b")], store: false });
  const gone = { status: 404, param: "input.1.id", message: expect.stringContaining("store to false") };
  await expect(follow((await create({ store: false })).output[0].id)).rejects.toMatchObject(gone);

  provider.script({ text: ["half", "rest"], holdAfter: 1 }, "OK");
  let id: string;
  for await (const event of await responses.create({ model: "soul", input: "a", stream: true })) {
    if (event.type !== "response.output_text.delta") continue;
    id = event.item_id;
    break;
  }
  await vi.waitFor(() => follow(id));
  expect(sent().messages[2]).toEqual({ role: "assistant", content: "half" });

  const clock = vi.spyOn(Date, "now").mockReturnValue(Date.now() + 31 * 86_400_000);
  onTestFinished(() => clock.mockRestore());
  await expect(follow(id)).rejects.toMatchObject(gone);
  await create({});
  expect(await app.db.selectFrom("settings").select("value").where("actor", "=", "api-items/1").execute()).toEqual([
    { value: '"OK"' },
  ]);
});

test.each([
  ["gpt-6-astra", strictOpenAi, "encrypted_content"],
  ["google/gemini-3", strictOpenRouter, GEMINI_DETAILS[1].data],
])("%s gets its sealed reasoning back through the call's id", async (OPENAI_MODEL, standIn, sealed) => {
  const { create, provider, sent } = await start({ OPENAI_MODEL });
  provider.script(standIn);
  const tools = [{ ...weather, name: "get_current_time" }];
  const { output } = await create({ tools, parallel_tool_calls: false });
  const { call_id } = output.find((item) => item.type === "function_call");
  const input = [user("hi"), ...output, { type: "function_call_output", call_id, output: "noon" }];
  expect((await create({ tools, input })).output_text).toBe("It is 42.");
  const history = JSON.stringify(sent().input ?? sent().messages);
  expect(history).toContain(sealed);
  expect(history).not.toContain(call_id);
});
