import fc from "fast-check";
import { expect, test } from "vitest";
import { writeFront } from "../import/front-matter";
import { readImport } from "../import/read";
import { toPersona } from "../persona";
import { EXPORT_FORMATS } from "./formats";

const importText = (text) => toPersona(readImport(Buffer.from(text)).personas[0].source);

test("a card comes back with its fields, extensions and lorebook", () => {
  const data = {
    name: "Fox",
    description: "{{char}} hunts.",
    personality: "Shy",
    scenario: "A wood",
    system_prompt: "Play {{char}}.",
    first_mes: "Oh.",
    mes_example: "<START>\n{{user}}: Hi\n{{char}}: Yip\n<START>\n{{char}}: Alone",
    post_history_instructions: "Be brief.",
    alternate_greetings: ["Ah."],
    character_book: { entries: [{ keys: ["den"], content: "Under the oak." }] },
    extensions: { "Other/App": { Keep: [1, null, {}] } },
  };
  const persona = importText(JSON.stringify({ spec: "chara_card_v3", data }));
  const exported = EXPORT_FORMATS.card.write(persona, "Fox");
  expect(JSON.parse(exported)).toMatchObject({ spec: "chara_card_v2", data });
  expect(importText(exported).source).toBe(persona.source);
});

test.each(Object.entries(EXPORT_FORMATS))("any persona survives a round trip as %s", (_name, { write }) => {
  const text = fc
    .string({ unit: fc.constantFrom(..."a #:'\n猫", '"x', "\nFROM x\n", "\n---\n") })
    .map((inner) => `"a${inner}z"`);
  const examples = fc.array(fc.record({ user: text, assistant: text }), { minLength: 1, maxLength: 3 });
  const property = fc.property(text, text, examples, (body, greeting, examples) => {
    const persona = toPersona(writeFront({ name: "白狐", greeting, examples }, `${body}\n`));
    const back = importText(write(persona, "白狐"));
    expect([back.settings, back.body]).toEqual([persona.settings, persona.body]);
  });
  fc.assert(property, { seed: 4, numRuns: 40 });
});

test.each(["card", "modelfile"])("a %s leaves out the headings that are switched off", (format) => {
  const persona = toPersona("---\nskip: [Notes]\n---\n# Role\nA cat.\n# Notes\nSecret.\n# Notes\nPublic.\n");
  const exported = EXPORT_FORMATS[format].write(persona, "Cat");
  expect(exported).not.toContain("Secret");
  const { body, settings } = importText(exported);
  expect([body, settings.skip]).toEqual(["# Role\nA cat.\n# Notes\nPublic.\n", []]);
});
