import { expect, test } from "vitest";
import { startChannel } from "@/lib/testing/channels";
import { question } from "@/lib/testing/classroom";
import { readEvents } from "@/lib/testing/events";

test("send_message reaches someone who was let in, and only once the owner has approved", async () => {
  const files = { "personas/shop.md": "Sell bikes.", "personas/aide.md": "---\ntools: [send_message]\n---\nHelp." };
  const { owner, provider, telegram, letIn } = await startChannel("telegram", { files });
  await letIn(11);
  provider.script(({ tools }) => {
    const [to] = tools[0].function.parameters.properties.to.enum;
    return { toolCalls: [{ name: "send_message", arguments: { to, text: "Your bike is ready." } }] };
  }, "Sent.");
  const events = await readEvents(owner("/api/chat", question("Tell them", { persona: "aide", approvals: true })));
  const { approval } = events.find(({ type }) => type === "approval");
  expect(telegram.textsTo(11)).toEqual([]);
  await readEvents(owner(`/api/approvals/${approval}`, { json: { approve: true } }));
  expect(telegram.textsTo(11)).toEqual(["Your bike is ready."]);
});
