import { expect, test } from "vitest";
import { withPersonaRenamed } from "./references";

test.each([
  ["persona: old # mine\ntests:\n  - vars: {persona: old}", "persona: new # mine\ntests:\n  - vars: {persona: old}"],
  ["Persona： OLD\ndescription: old", "Persona： new\ndescription: old"],
  [
    "members: [{id: old, persona: 'old'}, {id: b, persona: older}]",
    'members: [{id: old, persona: "new"}, {id: b, persona: older}]',
  ],
  [
    "members:\n\t- id: a\n\t  persona: old\n\t  task: |\n\t    persona: old",
    "members:\n\t- id: a\n\t  persona: new\n\t  task: |\n\t    persona: old",
  ],
  ["persona: [old", "persona: [old"],
])("only a reference changes in %j", (before, after) => {
  expect(withPersonaRenamed(before, "old", "new")).toBe(after);
});

test("an id that YAML would take for a number is quoted", () => {
  expect(withPersonaRenamed("persona: my cat", "my cat", "007")).toBe('persona: "007"');
});
