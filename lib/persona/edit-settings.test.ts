import fc from "fast-check";
import { expect, test } from "vitest";
import { OPTIONAL_SECTIONS } from "@/lib/prompt/section-ids";
import { insertExample, removeExample, setExampleText } from "./edit-examples";
import {
  replaceBody,
  setGrant,
  setSetting,
  switchAbility,
  switchHeading,
  switchMacros,
  switchSection,
} from "./edit-settings";
import { parsePersona } from "./format";
import { outlineOf } from "./outline";

const SEEDED = { seed: 4, numRuns: 200 };
const file = (header: string) => `---\n${header}\n---\nBody`;
const outline = (source: string) => outlineOf(source, parsePersona(source));

const entries = fc
  .tuple(
    fc.subarray([
      "name:   'Sam'  # short",
      "# a comment\nx-other: {a: 1}",
      "description: Terse: very",
      "greeting: |\n  Hello\n\n  skip: [this]",
      "starters:\n- one\n- two\n",
    ]),
    fc.subarray(
      [
        "sections: [ tone,safety ] # mine",
        "Sections:\n  - tone # why\n  # between\n  - safety",
        "sections:\n- tone",
        "sections: tone, safety",
        "sections: [\n  tone,\n  safety,\n]",
      ],
      { maxLength: 1 },
    ),
    fc.subarray(['skip: ["Gone"]', "skip:\n    - Gone  # for now", "skip: # none"], { maxLength: 1 }),
  )
  .chain((groups) => fc.shuffledSubarray(groups.flat(), { minLength: groups.flat().length }));
const title = fc.oneof(fc.constantFrom("Role", "role!", "风格", "a: b, [c]", "true", "1.0", "A~2", "🙂"), fc.string());
const sources = fc
  .tuple(entries, fc.constantFrom("", "\n", "Hello\n"), fc.array(title, { minLength: 1, maxLength: 5 }))
  .map(([lines, intro, titles]) => {
    const body = intro + titles.map((text) => `## ${text}\nText\n`).join("");
    return lines.length ? `---\n${lines.join("\n")}\n---\n${body}` : body;
  });

test("a section switched on and off again gives the original text back", () => {
  const ids = fc.constantFrom(...OPTIONAL_SECTIONS.filter((id) => id !== "tone" && id !== "safety"));
  const property = fc.property(sources, ids, (source, id) => {
    const on = switchSection(source, id, true);
    expect(parsePersona(on).settings.sections).toEqual([...parsePersona(source).settings.sections, id]);
    expect(switchSection(on, id, false)).toBe(source);
  });
  fc.assert(property, SEEDED);
});

test("a heading's switch turns off that heading alone, and back", () => {
  const property = fc.property(sources, fc.nat(), (source, pick) => {
    const before = outline(source);
    const { id, name } = before[pick % before.length];
    const off = switchHeading(source, name, false);
    expect(outline(off).flatMap((entry) => (entry.on ? [] : entry.id))).toEqual([id]);
    expect(switchHeading(off, name, true)).toBe(source);
  });
  fc.assert(property, SEEDED);
});

test("any custom personality is read back as typed, and can be taken out again", () => {
  const text = fc.string({ minLength: 1, unit: fc.constantFrom(...'a 好:#"\\\n-') });
  const property = fc.property(sources, text, (source, value) => {
    const set = setSetting(source, "custom_personality", value);
    expect(parsePersona(set).settings.custom_personality).toBe(value);
    expect(setSetting(set, "custom_personality", undefined)).toBe(source);
  });
  fc.assert(property, SEEDED);
});

test.each([
  ["sections: [tone, safety] # mine", "sections: [safety] # mine"],
  ["sections:\n  - tone # why\n  - safety", "sections:\n  # why\n  - safety"],
  ["sections: [tone] # mine", "sections: # mine"],
  ["# mine\nsections: [tone]", "# mine\nsections:"],
  ["name: A\nsections：Tone，safety", "name: A\nsections: safety"],
  ["sections: all", `sections: [${OPTIONAL_SECTIONS.filter((id) => id !== "tone").join(", ")}]`],
])("switching tone off in %j", (before, after) => {
  expect(switchSection(file(before), "tone", false)).toBe(file(after));
});

test("macros are written only where they differ from the default", () => {
  expect(switchMacros("Body", true)).toBe(file("macros: true"));
  expect(switchMacros(file("sections: tone\nmacros: false"), true)).toBe(file("sections: tone"));
});

test.each(["sections: [open", "sections: [tones]"])("a key that cannot be read is left alone: %s", (header) => {
  expect(switchSection(file(header), "safety", true)).toBeNull();
});

test("the outline gives lines of the file, and names repeats", () => {
  const entries = outline("---\nskip: [notes~2]\n---\n\nHi\n# Notes\n# Notes");
  expect(entries.map(({ name, line, on }) => [name, line, on])).toEqual([
    ["intro", 5, true],
    ["Notes", 6, true],
    ["Notes~2", 7, false],
  ]);
});

test("a new body keeps the front matter, and cannot bring its own", () => {
  expect(replaceBody(file("name: A # me"), "New")).toBe("---\nname: A # me\n---\nNew");
  expect(replaceBody("---\nname: A\n---", "New")).toBe("---\nname: A\n---\nNew");
  expect(parsePersona(replaceBody("Old", file("sections: all"))).settings.sections).toEqual([]);
});

test.each(["tools: all", "tools:\n  - all", "tools:\n  all: default\n  exec: allow"])(
  "a permission is set in %j",
  (entry) => {
    const edited = setGrant(`---\n${entry}\nname: Bo\n---\nBody`, "exec", "deny");
    expect(parsePersona(edited).settings).toMatchObject({ name: "Bo", tools: { all: "default", exec: "deny" } });
  },
);

test.each([
  ["tools", "tools: {edit_file: deny} # careful"],
  ["tools", "tools:\n  all: default\n  # never\n  exec: deny"],
  ["skills", "skills: [date-math]"],
  ["teams", "teams: all"],
] as const)("%s switched off and on again are as they were: %j", (key, entry) => {
  const source = file(`name: Bo\n${entry}`);
  const off = switchAbility(source, key, false);
  expect(parsePersona(off).settings[key]).toEqual(parsePersona("").settings[key]);
  const renamed = off.replace("Bo", "Al");
  expect(switchAbility(renamed, key, true)).toBe(source.replace("Bo", "Al"));
});

test("a switch works beside a broken key, and never writes over one", () => {
  expect(switchSection(file("name: [open"), "tone", true)).toBe(file("name: [open\nsections: [tone]"));
  expect(switchAbility(file("tools: {exec: deni}"), "tools", true)).toBeNull();
});

test("whatever is typed into the form is read back as typed, with no warning", () => {
  const unit = fc.constantFrom(..."a1 好:：#\"'\\\n\t-*&!|>[]{}%", "---", "true", " #1", ": ");
  const text = fc.string({ minLength: 1, maxLength: 12, unit });
  const property = fc.property(sources, text, text, text, (source, greeting, user, assistant) => {
    let edited = insertExample(setSetting(source, "greeting", greeting), 0, { user: "", assistant: "" });
    edited = insertExample(setExampleText(edited, 0, "user", user), 1, { user: assistant, assistant: user });
    edited = setExampleText(edited, 0, "assistant", assistant);
    const { settings, problems } = parsePersona(edited);
    expect([settings.greeting, problems]).toEqual([greeting, []]);
    expect(settings.examples).toEqual([
      { user, assistant },
      { user: assistant, assistant: user },
    ]);
    expect(parsePersona(removeExample(removeExample(edited, 0), 0)).settings).toEqual({ ...settings, examples: [] });
  });
  fc.assert(property, { ...SEEDED, numRuns: 100 });
});

test("the form changes one text, and keeps the comments and slips beside it", () => {
  const source = file("examples:\n  # mine\n  - user: Hi\n    assistant: Sure: fine");
  expect(setExampleText(source, 0, "user", "We are #1")).toBe(
    file('examples:\n  # mine\n  - user: "We are #1"\n    assistant: "Sure: fine"'),
  );
});
