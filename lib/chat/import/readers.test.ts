import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { chatGptChat, plainChatGptChat, TAVERN_ROWS } from "@/lib/testing/chat-exports";
import { readArchive } from "../archive";
import { toExchanges } from "../history";
import { childrenOf, pathTo } from "../tree";
import { writeArchive } from "../write-archive";
import { readChat } from "./read-chat";
import { readSillyTavern } from "./sillytavern";
import { toChat } from "./to-chat";
import { countInto } from "./types";

/** Takes one chat, or the rows of a SillyTavern file. */
function read(record, name = "Ferry.jsonl") {
  const leftOut = {};
  const leave = countInto(leftOut);
  const source = Array.isArray(record) ? readSillyTavern(record, name, leave) : readChat(record, leave);
  const { chat, messages = [] } = toChat(source, leave, { locale: "en", fileTime: 5 }) ?? {};
  const thread = Object.fromEntries(messages.map((message) => [message.id, message]));
  const path = pathTo(thread, chat?.headId);
  const versions = (at) => childrenOf(thread, path[at].parentId).map(({ content }) => content);
  return { chat, messages, thread, path, texts: path.map(({ content }) => content), versions, leftOut };
}
const reply = (text, more = {}) => ({ role: "assistant", text, ...more });

describe("ChatGPT", () => {
  test("keeps branches, dates, the model and reasoning, and counts what it leaves out", () => {
    const picture = { content_type: "image_asset_pointer", asset_pointer: "file-service://f1" };
    const attachments = [
      { id: "f1", name: "a.png" },
      { id: "f2", name: "map.pdf" },
    ];
    const { chat, path, texts, versions, leftOut } = read(
      chatGptChat(
        "c",
        [
          ["root", null, null],
          ["blank", "root", { role: "system" }],
          ["me", "blank", { content: { content_type: "user_editable_context", user_instructions: "Be brief." } }],
          ["q", "me", { content: { parts: [picture] }, metadata: { attachments } }],
          ["think", "q", reply("", { content: { content_type: "thoughts", thoughts: [{ content: "A map." }] } })],
          ["recap", "think", reply("", { content: { content_type: "reasoning_recap", content: "Thought for 2s" } })],
          ["a1", "recap", reply("Let me look.", { metadata: { model_slug: "o3" } })],
          ["call", "a1", reply("search(map)", { recipient: "web" })],
          ["result", "call", { role: "tool", text: "found" }],
          ["a2", "result", reply("It is Porto.")],
          ["other", "q", reply("A town.")],
        ],
        { current_node: "call", title: null, update_time: 1_700_000_900 },
      ),
    );
    expect(texts).toEqual(["[picture] [map.pdf]", "Let me look.\n\nIt is Porto."]);
    expect(versions(1)).toEqual([texts[1], "A town."]);
    expect(path[1]).toMatchObject({
      reasoning: "A map.",
      origin: { speaker: "ChatGPT", model: "o3" },
      createdAt: 1_700_000_006_500,
    });
    expect(chat).toMatchObject({ personaId: null, createdAt: 1_700_000_000_000, updatedAt: 1_700_000_900_000 });
    expect(chat.title).toBe("[picture] [map.pdf]");
    expect(leftOut).toEqual({ system: 1, pictures: 1, files: 1, tools: 2 });
  });

  test("words its markers as links and names", () => {
    const [cited, bare] = ["\ue200cite\ue202turn0search1\ue201", "\ue200cite\ue202turn0file1\ue201"];
    const metadata = { content_references: [{ matched_text: cited, alt: "([A](https://a.example))" }] };
    const text = `\ue200entity\ue202["city","Porto",0]\ue201 is old. ${cited}${bare}【3†source】`;
    const { texts, leftOut } = read(
      chatGptChat("c", [
        ["q", null, { text: bare }],
        ["a", "q", reply(text, { metadata })],
      ]),
    );
    expect(texts).toEqual([bare, "Porto is old. ([A](https://a.example))"]);
    expect(leftOut).toEqual({ citations: 2 });
  });

  test("a later export has the same ids, and another chat shares none", () => {
    const ids = (id, texts) => read(plainChatGptChat(id, texts)).messages.map((message) => message.id);
    expect(ids("c", ["a", "b", "c", "d"]).slice(0, 2)).toEqual(ids("c", ["a", "b"]));
    expect(new Set([...ids("c", ["a", "b"]), ...ids("d", ["a", "b"])]).size).toBe(4);
  });

  test("a very deep chat needs no stack", () => {
    expect(read(plainChatGptChat("c", Array(20_000).fill("x"))).path).toHaveLength(20_000);
  });

  test("any tangle of parents gives a sound tree, in which every text can be reached", () => {
    const keys = ["__proto__", "constructor", "a", "b", "c", "d", "e", "f"];
    const node = fc.tuple(fc.constantFrom(...keys, "gone", null), fc.constantFrom("user", "assistant", "system"));
    const nodes = fc.array(node, { minLength: 1, maxLength: keys.length });
    const holds = (tangle, current_node) => {
      const source = tangle.map(([parent, role], at) => [keys[at], parent, { role, text: `<${at}>` }]);
      const { chat, messages, thread } = read(chatGptChat("c", source, { current_node }));
      const said = source.filter(([, , { role }]) => role !== "system").map(([, , { text }]) => text);
      if (!chat) return void expect(said).toEqual([]);
      const drawn = messages
        .filter(({ id }) => childrenOf(thread, id).length === 0)
        .flatMap(({ id }) => toExchanges(pathTo(thread, id)))
        .map(({ question, answer }) => question.content + (answer?.content ?? ""));
      for (const text of said) expect(drawn.join()).toContain(text);
      expect(childrenOf(thread, chat.headId)).toEqual([]);
      for (const { id } of [chat, ...messages]) expect(id).toMatch(/^[\w-]{1,64}$/);
      const [again] = readArchive(Buffer.from(writeArchive([{ chat, messages }])));
      expect(again.messages.map(({ origin }) => origin)).toEqual(messages.map(({ origin }) => origin));
    };
    fc.assert(fc.property(nodes, fc.constantFrom(...keys, null), holds), { seed: 15, numRuns: 300 });
  });
});

describe("Claude", () => {
  const row = (uuid, sender, text, more = {}) => ({ uuid, sender, text, ...more });

  test("reads blocks, artifacts and the text of attachments", () => {
    const content = [
      { type: "thinking", thinking: "Short is best." },
      { type: "tool_use", name: "web_search", input: { query: "rye" } },
      { type: "tool_result", content: [{ type: "text", text: "found" }] },
      { type: "text", text: "Here." },
      { type: "tool_use", name: "artifacts", input: { language: "python", content: 'print("```")' } },
    ];
    const files = {
      attachments: [{ file_name: "rye.txt", extracted_content: "500 g" }],
      files: [{ file_name: "rye.txt" }, { file_name: "loaf.JPG" }],
    };
    const chat_messages = [row("q", "human", "Scale it.", files), row("a", "assistant", "all at once", { content })];
    const { path, leftOut } = read({ uuid: "c", name: "", chat_messages });
    expect(path).toMatchObject([
      { content: "Scale it.", attachments: [{ kind: "text", name: "rye.txt", text: "500 g" }] },
      { content: 'Here.\n\n````python\nprint("```")\n````', reasoning: "Short is best." },
    ]);
    expect(leftOut).toEqual({ tools: 2, pictures: 1 });
  });

  test("follows parents where there are any, and else the order", () => {
    const rows = [row("q", "human", "one"), row("a", "assistant", "two"), row("b", "assistant", "three")];
    expect(read({ chat_messages: rows }).texts).toEqual(["one", "two", "", "three"]);
    const parents = ["00000000-0000-4000-8000-000000000000", "q", "q"];
    const chat_messages = rows.map((one, at) => ({ ...one, parent_message_uuid: parents[at] }));
    expect(read({ chat_messages }).texts).toEqual(["one", "three"]);
    expect(read({ chat_messages, current_leaf_message_uuid: "a" }).texts).toEqual(["one", "two"]);
    expect(read({ chat_messages }).versions(1)).toEqual(["two", "three"]);
  });
});

test("Open WebUI: reads the tree, and takes reasoning and tools out of the text", () => {
  const content = [
    '<details type="reasoning" done="true">\n<summary>Thought for 1 second</summary>\n&gt; 1 &lt; 2\n&gt; so yes\n</details>',
    '<details type="tool_calls" name="sum" arguments="{&quot;a&quot;:1}">\n<summary>Tool</summary>\n</details>',
    "Yes.\n<details><summary>More</summary>x</details>",
  ].join("\n");
  const said = (type, text) => ({ type, content: [{ type: "output_text", text }] });
  const output = [said("reasoning", "Hm."), { type: "function_call" }, said("message", "Surely.")];
  const files = [{ type: "image" }, { type: "file", name: "n.md", file: { data: { content: "# N" } } }];
  const messages = {
    q: { role: "user", content: "Is it?", parentId: null, timestamp: 1_700_000_000, files },
    a: { role: "assistant", content, output, parentId: "q", model: "qwen3", timestamp: 1_700_000_001 },
    b: { role: "assistant", content: "", output, parentId: "q", timestamp: 1_700_000_001 },
  };
  const chat = {
    title: "Sums",
    history: { messages, currentId: "a" },
    messages: [messages.q],
    params: { system: "S" },
  };
  const wrapped = read({ id: "c", chat });
  expect(wrapped.messages).toMatchObject([
    { attachments: [{ name: "n.md", text: "# N" }], createdAt: 1_700_000_000_000 },
    {
      content: "Yes.\n<details><summary>More</summary>x</details>",
      reasoning: "1 < 2\nso yes",
      origin: { model: "qwen3" },
    },
    { content: "Surely.", reasoning: "Hm." },
  ]);
  expect(wrapped.leftOut).toEqual({ system: 1, pictures: 1, tools: 2 });
  expect(read({ ...chat, id: "" }).texts).toEqual(wrapped.texts);
  expect(read({ models: [], messages: [messages.q, messages.b] }).texts).toEqual(["Is it?", "Surely."]);
});

test("NextChat: leaves out presets, tool output and failures, which may quote a key", () => {
  const failure = '\n\n```json\n{\n  "error": true,\n  "message": "bad key sk-1"\n}\n```';
  const messages = [
    { id: 7, role: "user", content: [{ type: "text", text: "What?" }, { type: "image_url" }] },
    { id: 7, role: "assistant", model: "deepseek-reasoner", content: "> Look.\nTwice.\n\n> Yes.\n\nA cat." },
    { role: "user", content: "{}", isMcpResponse: true },
    { role: "user", content: "Quote it." },
    { role: "assistant", model: "gpt-4o", content: `> Meow\n\nit sa${failure}`, isError: true },
  ];
  const { path, texts, leftOut } = read({ id: "s", topic: "Cat", messages, mask: { context: [{}, {}] } });
  expect(texts).toEqual(["What?", "A cat.", "Quote it.", "> Meow\n\nit sa"]);
  expect(path[1].reasoning).toBe("Look.\nTwice.\n\nYes.");
  expect(leftOut).toEqual({ system: 3, pictures: 1, tools: 1 });
});

describe("SillyTavern", () => {
  test("keeps the greeting's swipes, each speaker, and turns that were only hidden from the model", () => {
    const { chat, path, texts, versions, leftOut } = read([
      ...TAVERN_ROWS,
      { name: "Me", is_user: true, is_system: true, mes: "Psst." },
      { name: "Narrator", mes: "Rain.", extra: { type: "narrator" } },
      { name: "Note", is_system: true, mes: "To do.", extra: { type: "comment" } },
    ]);
    expect(texts).toEqual(["", "Mind the step.", "Where to?", "The far bank.", "", "If the rope holds.", "Psst."]);
    expect(versions(1)).toEqual(["The ferry is late.", "Mind the step."]);
    expect(path[3]).toMatchObject({ reasoning: "She is brief.", origin: { speaker: "Ines", model: "mistral" } });
    expect(path[5].origin).toEqual({ speaker: "Bo" });
    expect(chat).toMatchObject({ title: "Ferry", createdAt: new Date(2024, 2, 9, 14, 5).getTime() });
    expect(leftOut).toEqual({ narration: 1, system: 1 });
  });

  test("a branch's file, under any name, is the same chat with one more version", () => {
    const main = read(TAVERN_ROWS);
    const header = { chat_metadata: { main_chat: "Ferry" } };
    const branch = read([header, ...TAVERN_ROWS.slice(1, 3), { name: "Ines", mes: "Home." }], "Branch #2.jsonl");
    expect(branch.chat).toMatchObject({ id: main.chat.id, title: "Ferry" });
    expect(branch.messages.filter(({ id }) => !main.thread[id])).toMatchObject([{ parentId: main.path[2].id }]);
  });
});
