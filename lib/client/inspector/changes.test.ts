import { expect, test } from "vitest";
import { contentsOf } from "@/lib/model/protocols/body";
import type { ChatMessage } from "@/lib/prompt/messages";
import type { Section } from "@/lib/prompt/sections";
import { compareRequests, sharedPart } from "./changes";

function sent(system: Record<string, string>, turns: string[], settings = {}) {
  let end = 0;
  const sections = Object.entries(system).map(([id, text]): Section => {
    end += text.length;
    return { id, title: "", source: "", stability: "stable", tokens: 1, message: 0, start: end - text.length, end };
  });
  const messages: ChatMessage[] = [
    { role: "system", content: Object.values(system).join("") },
    ...turns.map((content, index): ChatMessage => ({ role: index % 2 ? "assistant" : "user", content })),
  ];
  return { ...contentsOf({ model: "m", messages, stream: true, ...settings }), sections };
}
const length = (text: string) => text.length;
const RULES = { rules: "Be kind. " };

test("a request that is sent again is shared whole", () => {
  const request = sent(RULES, ["a"]);
  const { prefix, ...rest } = compareRequests(request, request);
  expect(prefix.cause).toBe("identical");
  expect(rest).toEqual({ sections: [], messagesAdded: 0, messagesRemoved: 0, settings: [] });
  expect(sharedPart(request, prefix, length)).toBe(1);
});

test("a new round leaves the earlier request as the prefix", () => {
  const after = sent(RULES, ["a", "bbbbb", "ccccc"]);
  const changes = compareRequests(sent(RULES, ["a"]), after);
  expect(changes).toMatchObject({ prefix: { cause: "appended", message: 2 }, messagesAdded: 2, messagesRemoved: 0 });
  expect(sharedPart(after, changes.prefix, length)).toBe(0.5);
});

test("an edit ends the prefix inside its section, and never inside a character", () => {
  const before = sent({ ...RULES, mood: "Be 🙂", old: "x" }, ["a"]);
  const { prefix, sections } = compareRequests(before, sent({ ...RULES, mood: "Be 🙁", fresh: "y" }, ["a"]));
  expect(prefix).toMatchObject({ cause: "edited", message: 0, offset: 12, section: { id: "mood" } });
  expect(sections.map(({ change, section }) => `${change} ${section.id}`)).toEqual([
    "edited mood",
    "added fresh",
    "removed old",
  ]);
});

test("a dropped round ends the prefix after the system message", () => {
  const changes = compareRequests(sent(RULES, ["a", "b", "c"]), sent(RULES, ["c", "d", "e"]));
  expect(changes).toMatchObject({ prefix: { message: 1, offset: 0 }, messagesAdded: 2, messagesRemoved: 2 });
});

test("a question that has lost its reminder is still the same message", () => {
  const before = sent(RULES, ["a\n\nHurry."]);
  before.sections.push({ ...(before.sections[0] as Section), id: "reminder", message: 1, start: 1, end: 9 });
  expect(compareRequests(before, sent(RULES, ["a", "b", "c"]))).toMatchObject({
    prefix: { cause: "edited", message: 1, offset: 1 },
    sections: [{ change: "removed", section: { id: "reminder" } }],
    messagesRemoved: 0,
  });
});

test("another model or other tools share nothing, but another temperature keeps the prefix", () => {
  const before = sent(RULES, ["a"]);
  for (const settings of [{ model: "other" }, { tools: [{ type: "function" }] }]) {
    const after = sent(RULES, ["a"], settings);
    expect(sharedPart(after, compareRequests(before, after).prefix, length)).toBe(0);
  }
  const warmer = compareRequests(before, sent(RULES, ["a"], { temperature: 1 }));
  expect(warmer).toMatchObject({ prefix: { cause: "identical" }, settings: ["temperature"] });
});
