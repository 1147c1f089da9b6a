import { expect, test } from "vitest";
import { nextMove } from "./first-moves";

const stamp = (version, draft = false, id = "soul") => ({ id, name: "Alex", version, draft });
const reply = (id, persona, more = {}) => ({
  id,
  role: "assistant",
  parentId: "q",
  content: "Hi",
  sent: { persona },
  ...more,
});
const first = reply("a", stamp("1"));
const second = reply("b", stamp("2", true), { besideId: "a" });

function move(answers, now = {}) {
  const thread = Object.fromEntries(
    [{ id: "q", role: "user", parentId: null }, ...answers].map((one) => [one.id, one]),
  );
  const chat = { personaId: "soul", headId: answers.at(-1)?.id ?? null };
  return nextMove(thread, chat, { busy: false, hasDraft: false, persona: stamp("1"), ...now });
}

test("asking counts once this persona has answered", () => {
  expect(move([], { hasDraft: true })).toBe("ask");
  expect(move([first], { busy: true })).toBe("ask");
  expect(move([{ ...first, content: "" }])).toBe("ask");
  expect(move([reply("a", stamp("1", false, "pirate"))])).toBe("ask");
  expect(move([first])).toBe("change");
});

test("a change counts, saved or not, if it came after the reply", () => {
  expect(move([first], { hasDraft: true })).toBe("compare");
  expect(move([first], { persona: stamp("2") })).toBe("compare");
  expect(move([reply("a", stamp("2", true))], { hasDraft: true, persona: stamp("2", true) })).toBe("change");
});

test("it is done only when two texts have each given a reply", () => {
  expect(move([first, second], { busy: true })).toBe("compare");
  expect(move([first, { ...second, content: "" }], { hasDraft: true })).toBe("compare");
  for (const outcome of ["cut", "streaming"])
    expect(move([first, { ...second, outcome }], { hasDraft: true })).toBe("compare");
  expect(move([first, reply("b", stamp("1"), { besideId: "a" })])).toBe("change");
  expect(move([first, second])).toBe("done");
});
