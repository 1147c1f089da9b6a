import fc from "fast-check";
import { expect, test } from "vitest";
import { type Walk, walkFrom } from "./recall";

function field(inputs: string[], text: string) {
  let walk: Walk | undefined;
  return {
    type(more: string) {
      text += more;
      return text;
    },
    step(direction: -1 | 1) {
      ({ walk, text } = walkFrom(walk, inputs, text, direction));
      return text;
    },
  };
}

test("a draft, Up, a letter, Down: the draft is back, and so is the edit", () => {
  const { type, step } = field(["one", "two"], "draft");
  expect([step(-1), type("!"), step(1), step(-1), step(-1), step(-1), step(1)]).toEqual([
    "two",
    "two!",
    "draft",
    "two!",
    "one",
    "one",
    "two!",
  ]);
});

test("with no earlier input, Up leaves the draft", () => {
  expect(field([], "draft").step(-1)).toBe("draft");
});

test("an input that is forgotten during the walk does not come back", () => {
  const inputs = ["one", "secret"];
  const { step } = field(inputs, "draft");
  expect(step(-1)).toBe("secret");
  inputs.pop();
  expect([step(1), step(-1), step(1)]).toEqual(["draft", "one", "draft"]);
});

test("whatever is typed on any walk can be reached again", () => {
  fc.assert(
    fc.property(fc.array(fc.constantFrom(-1, 1, "type" as const)), (keys) => {
      const { type, step } = field(["a", "b", "c"], "draft");
      const typed = ["draft"];
      for (const [index, key] of keys.entries()) {
        if (key !== "type") step(key);
        else typed.push(type(`<${index}>`));
      }
      const reached = ([-1, -1, -1, 1, 1, 1] as const).map(step);
      for (const text of typed) expect(reached.some((found) => found.startsWith(text))).toBe(true);
    }),
    { seed: 12 },
  );
});
