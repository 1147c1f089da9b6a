import fc from "fast-check";
import { expect, test } from "vitest";
import { conversation } from "@/lib/testing/events";
import { assemble } from "./assemble";
import { personaSections } from "./sections";
import { MESSAGE_OVERHEAD } from "./tokens";

const byLength = { exact: true, count: async (texts) => texts.map((text) => text.length) };
const sizeOf = (messages) => messages.reduce((sum, { content }) => sum + content.length + MESSAGE_OVERHEAD, 0);
const PERSONA = "# Role\nYou are Alex.\n\n# Style\nTerse.\n";

function build(history, limits = {}, persona = PERSONA) {
  const all = { maxRounds: 10, contextTokens: null, replyTokens: 0, ...limits };
  return assemble(
    { system: personaSections(persona, "SOUL.md"), turns: [], notes: [], history, limits: all },
    byLength,
  );
}
const contents = (prompt) => prompt.messages.map(({ content }) => content);

test("Persona lost: with 30 rounds and room for 3, the persona is first and whole", async () => {
  const room = sizeOf([{ content: PERSONA }, ...conversation(30).slice(-5)]);
  const prompt = await build(conversation(30), { contextTokens: room });
  expect(contents(prompt)).toEqual([PERSONA, "u28", "a28", "u29", "a29", "u30"]);
  expect(prompt).toMatchObject({ kept: 3, dropped: 27 });
});

test("Round cut in half: room for one more message does not bring half a round", async () => {
  const room = sizeOf([{ content: PERSONA }, ...conversation(3).slice(1)]);
  expect(contents(await build(conversation(3), { contextTokens: room }))).toEqual([PERSONA, "u2", "a2", "u3"]);
});

test("Zero read as unset: a limit of 0 sends the persona and the question", async () => {
  expect(contents(await build(conversation(4), { maxRounds: 0 }))).toEqual([PERSONA, "u4"]);
});

test("a persona and a question that do not fit are refused with both sizes", async () => {
  await expect(build([{ role: "user", content: "x".repeat(95) }], { contextTokens: 120 })).rejects.toThrow(
    "The persona (42 tokens) and the question (100 tokens) do not fit in the model's context of 120 tokens",
  );
});

test("trimming keeps the persona, the question, and as many of the newest whole rounds as fit", async () => {
  const text = fc.string({ minLength: 1, maxLength: 40 }).map((value) => `.${value}`);
  const limits = fc.record({
    maxRounds: fc.nat(12),
    contextTokens: fc.option(fc.integer({ min: 100, max: 700 })),
    replyTokens: fc.nat(80),
  });
  await fc.assert(
    fc.asyncProperty(fc.array(fc.tuple(text, text), { maxLength: 15 }), text, limits, async (past, question, limit) => {
      const history = [...past.flat(), question].map((content, at) => ({
        role: at % 2 ? "assistant" : "user",
        content,
      }));
      const { messages, kept, dropped } = await build(history, limit);
      expect(messages).toEqual([{ role: "system", content: PERSONA }, ...history.slice(dropped * 2)]);
      expect(kept + dropped).toBe(past.length + 1);
      const allowed = Math.max(1, limit.maxRounds);
      expect(kept).toBeGreaterThanOrEqual(1);
      expect(kept).toBeLessThanOrEqual(allowed);
      const room = (limit.contextTokens ?? Number.POSITIVE_INFINITY) - limit.replyTokens;
      if (kept > 1) expect(sizeOf(messages)).toBeLessThanOrEqual(room);
      if (dropped > 0 && kept < allowed) {
        expect(sizeOf([...messages, ...history.slice(dropped * 2 - 2, dropped * 2)])).toBeGreaterThan(room);
      }
    }),
    { seed: 3, numRuns: 400 },
  );
});

test("Role order: whatever the history holds, roles alternate and no turn is empty", async () => {
  const message = fc.record({ role: fc.constantFrom("user", "assistant"), content: fc.constantFrom("", " ", "text") });
  await fc.assert(
    fc.asyncProperty(fc.array(message), async (history) => {
      const { messages } = await build([...history, { role: "user", content: "question" }]);
      for (const [index, { role, content }] of messages.entries()) {
        expect(content.trim()).not.toBe("");
        expect(role).not.toBe(messages[index + 1]?.role);
      }
    }),
    { seed: 5, numRuns: 200 },
  );
});

test("a plain persona is sent as written, and its sections cover it", async () => {
  const line = fc.constantFrom("# A", "## 角色", "text", "", "```", "~~~", "<!--", "-->", "---", "  trailing  ");
  await fc.assert(
    fc.asyncProperty(fc.array(line), async (lines) => {
      const body = `${lines.join("\n")}end`;
      const { messages, sections } = await build(conversation(1), {}, body);
      expect(messages[0].content).toBe(body);
      expect(sections.map(({ start, end }) => body.slice(start, end)).join("")).toBe(body);
      expect(new Set(sections.map(({ id }) => id)).size).toBe(sections.length);
    }),
    { seed: 11, numRuns: 200 },
  );
});

test("a # line in a code fence or a comment starts no section", () => {
  const body = "Intro\n# One\n```sh\n# comment\n```\n<!--\n# note\n-->\n## Two ##\n";
  expect(personaSections(body, "").map(({ title }) => title)).toEqual(["", "One", "Two"]);
});

test("the tightest limit is the one that is named", async () => {
  const limitOf = async (limits) => (await build(conversation(12), limits)).limit;
  expect(await limitOf({ maxMessages: 4 })).toEqual({ by: "messages", size: 4 });
  expect(await limitOf({ maxMessages: 40, contextTokens: 9000 })).toEqual({ by: "rounds", size: 10 });
  expect(await limitOf({ maxRounds: Infinity, contextTokens: 80 })).toEqual({ by: "context", size: 80 });
});
