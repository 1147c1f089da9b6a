import { expect, test } from "vitest";
import { readEvents } from "@/lib/testing/events";
import { startTestApp } from "@/lib/testing/test-app";

const BODY = "## Role\nYou teach chemistry to pupils of fifteen.\n\n## Style\nGive one hint before each answer.\n";
const INSTRUCTION = "Write a persona in Markdown with four headings and short concrete rules under each of them.";
const files = { "prompt/en/draft-persona.md": INSTRUCTION, "prompt/zh/draft-persona.md": "写人设" };
const draft = (site, description = "A tutor") =>
  readEvents(site.fetch("/api/draft-persona", { json: { description } }));

test("the workspace's instruction goes out in the description's language, with nothing else", async () => {
  const site = await startTestApp({ files });
  await draft(site);
  await draft(site, "化学老师");
  expect(site.provider.requests.map(({ body }) => body.messages.map(({ content }) => content))).toEqual([
    [INSTRUCTION, "A tutor"],
    ["写人设", "化学老师"],
  ]);
  expect((await site.fetch("/api/draft-persona", { json: { description: " " } })).status).toBe(400);
});

test("introductions, fences and front matter are taken off", async () => {
  const site = await startTestApp({ files });
  const header = "---\nsections: all\n---\n";
  for (const text of [BODY, header + header + BODY, `Here it is:\n\n\`\`\`markdown\n${header}${BODY}\`\`\`\nEnjoy!`]) {
    site.provider.script(text);
    expect((await draft(site)).slice(-2)).toEqual([
      { type: "draft", body: BODY },
      { type: "done", reason: "stop" },
    ]);
  }
});

test.each([
  [{ text: "## Role\nOK" }, "too short"],
  [{ text: BODY + "Give one hint before each answer.\n".repeat(5) }, "repeats itself"],
  [{ text: `## Role\n${INSTRUCTION}` }, "copies the instruction"],
  [{ text: "I am sorry, but that is not something which I can help with today." }, "it is a reply"],
  [{ text: BODY, finish: "length" }, "cut off"],
])("an unusable result fails with its cause: %#", async (reply, cause) => {
  const site = await startTestApp({ files });
  site.provider.script(reply);
  const events = await draft(site);
  expect(events.at(-1)).toMatchObject({ code: "draft_unusable", message: expect.stringContaining(cause) });
  expect(events.map(({ type }) => type)).not.toContain("draft");
});
