import { expect, test } from "vitest";
import { joinAs, TOKEN, teacherAt } from "@/lib/testing/classroom";
import { readEvents } from "@/lib/testing/events";
import { startTestApp } from "@/lib/testing/test-app";

test.each([
  [2000, "Start a new chat"],
  [300, "tokens. Ask your teacher"],
])("with a budget of %i, a long chat is told: %s", async (studentTokens, advice) => {
  const { url } = await startTestApp({ env: { SOULSCOPE_TOKEN: TOKEN }, files: { "SOUL.md": "Be brief." } });
  const { code } = await teacherAt(url).json("/api/classes", { json: { title: "c", limits: { studentTokens } } });
  const messages = ["word ".repeat(1500), "Yes.", "And?"].map((content, at) => ({
    role: at % 2 ? "assistant" : "user",
    content,
  }));
  const events = await readEvents((await joinAs(url, code, "s"))("/api/chat", { json: { messages } }));
  expect(events.at(-1)).toMatchObject({ code: "budget_spent", message: expect.stringContaining(advice) });
});
