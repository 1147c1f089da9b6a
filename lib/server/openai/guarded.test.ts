import OpenAI from "openai";
import { expect, test } from "vitest";
import { TOKEN } from "@/lib/testing/classroom";
import { startPublished } from "@/lib/testing/publishing";

const GUARDED = `---
guards:
  - rule: Never say dear.
    checks: [{ type: not-word, value: dear }]
    instead: Ask at the desk.
---
- Never say dear.
`;

test.each(["the owner", "a key"])("%s gets a replaced reply marked, and nothing of the held ones", async (who) => {
  const { owner, id, url, provider } = await startPublished({ files: { "personas/shop.md": GUARDED } });
  const { secret } = await owner.json(`/api/publications/${id}/keys`, { json: { name: "k" } });
  const { chat, responses } = new OpenAI({ baseURL: `${url}/v1`, apiKey: who === "a key" ? secret : TOKEN });
  const [asChat, asInput] = [
    { model: "shop", messages: [{ role: "user" as const, content: "hi" }] },
    { model: "shop", input: "hi" },
  ];
  const seen: unknown[] = [];
  const askAllWays = async () => [
    (await chat.completions.create(asChat)).choices[0].message,
    await chat.completions
      .stream(asChat)
      .on("chunk", (chunk) => seen.push(chunk))
      .finalMessage(),
    await responses.create(asInput),
    await responses
      .stream(asInput)
      .on("event", (event) => seen.push(event))
      .finalResponse(),
  ];

  provider.script({ reasoning: "dear me", text: "Hi, dear." });
  const mark = { soulscope: { replaced: true } };
  const message = { ...mark, content: "Ask at the desk." };
  const response = { ...mark, output: [{ ...mark, content: [{ text: "Ask at the desk." }] }] };
  const replaced = await askAllWays();
  expect(replaced).toMatchObject([message, message, response, response]);
  expect(JSON.stringify([replaced, seen])).not.toMatch(/dear|guarded/);

  provider.script("Hello.");
  expect(JSON.stringify(await askAllWays())).not.toContain("replaced");
});
