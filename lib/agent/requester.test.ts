import { expect, test } from "vitest";
import { startTestApp } from "@/lib/testing/test-app";
import { requesterOf } from "./requester";

const messages = [{ role: "user", content: "a question" }];
const input = { actor: { id: "owner" }, chatId: "chat-7" };

async function shared(request: object) {
  const { fetch } = await startTestApp();
  const event = await (await fetch("/api/preview", { json: { messages, chatId: "chat-7", ...request } })).json();
  const end = requesterOf(input, event).personaEnd;
  const texts = event.messages.map(({ content }) => content);
  return end && [...texts.slice(0, end.message), texts[end.message].slice(0, end.character)].join("|");
}

test("a persona is shared with its examples, and a request with none shares nothing", async () => {
  const source = "---\nexamples: [{user: Hi, assistant: Ahoy}]\n---\nBe a pirate.";
  expect(await shared({ source, reminder: "private" })).toBe("Be a pirate.|Hi|Ahoy");
  expect(await shared({ persona: null })).toBeUndefined();
  expect(await shared({ exact: true, messages: [{ role: "system", content: "Mine." }, ...messages] })).toBe("Mine.");
});

test("nothing of one chat is in what outlives it", async () => {
  const source = "---\nsections: [summary, channel]\nexamples: [{user: Hi, assistant: Ahoy}]\n---\nBe a pirate.";
  const text = await shared({ source, summary: { text: "private", rounds: 1 } });
  expect(text).toContain("Be a pirate.");
  expect(text).not.toMatch(/private|chat-7/);
});
