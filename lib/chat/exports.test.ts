import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { readArchive } from "./archive";
import { writeArchive } from "./write-archive";
import { writeMarkdown } from "./write-markdown";

const SAMPLE = readFileSync(new URL("../testing/fixtures/v3/chats.json", import.meta.url));
const read = (text) => readArchive(new TextEncoder().encode(text));

test("an export of version 3 opens whole, and is written again the same", () => {
  const entries = readArchive(SAMPLE);
  const [{ chat, messages, files }] = entries;
  expect([chat.pinned, files]).toEqual([true, [{ path: "notes.md", base64: btoa("A note.") }]]);
  const [file, picture] = messages[0].attachments;
  expect(file).toMatchObject({ name: "menu.pdf", text: expect.stringContaining("soup"), excerpt: { by: "pages" } });
  expect(messages[1].requests[0].messages.at(-1).images).toEqual([{ url: picture.url }]);
  expect(JSON.parse(writeArchive(entries))).toEqual(JSON.parse(SAMPLE));
});

test("a picture that would be fetched from elsewhere is refused", () => {
  expect(() => read(String(SAMPLE).replace(/data:image[^"]*/, "https://example.org/a.png"))).toThrow("picture");
});

test("Markdown keeps the text before a tool call, and marks a cut reply outside its code", () => {
  const words = {
    user: "You",
    assistant: "Bo",
    attached: (name) => `Attached: ${name}`,
    called: (tool) => `Called ${tool}`,
    ending: (outcome) => outcome,
  };
  const steps = [{ content: "Let me look.", calls: [{ call: { function: { name: "read_file" } } }] }];
  const path = [
    { role: "user", content: "Why?", attachments: [{ name: "[a](b).txt" }] },
    { role: "assistant", steps, content: "```js\nhalf", outcome: "cut" },
    { role: "user", content: "Again" },
    { role: "assistant", content: "```\nwhole\n```", outcome: "done" },
  ];
  expect(writeMarkdown("T", path, words).split("\n\n")).toEqual([
    ...["# T", "## You", "> *Attached: \\[a\\](b).txt*", "Why?"],
    ...["## Bo", "Let me look.", "> *Called read\\_file*", "```js\nhalf\n```", "> *cut*"],
    ...["## You", "Again", "## Bo", "```\nwhole\n```\n"],
  ]);
});
