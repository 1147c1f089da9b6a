import { deflateSync } from "node:zlib";
import fc from "fast-check";
import { expect, test } from "vitest";
import { AppError } from "@/lib/errors";
import { SAVED_AS } from "@/lib/testing/encodings";
import { parsePersona } from "../format";
import { readFront } from "./front-matter";
import { MAX_INFLATED_BYTES } from "./png";
import { readImport } from "./read";

const read = (input, path?) =>
  readImport(
    input instanceof Uint8Array ? input : Buffer.from(typeof input === "string" ? input : JSON.stringify(input)),
    path,
  );

function first(input, path?) {
  const [{ source, leftOut }] = read(input, path).personas;
  const { front, body } = readFront(source);
  return { ...front, body, notes: leftOut.map(([english]) => english).join("\n") };
}

function png(...chunks) {
  const parts = chunks.map(([type, keyword, content]) => {
    const data = Buffer.concat([Buffer.from(`${keyword}\0${type === "zTXt" ? "\0" : ""}`), Buffer.from(content)]);
    const length = Buffer.alloc(4);
    length.writeUInt32BE(data.length);
    return Buffer.concat([length, Buffer.from(type), data, Buffer.alloc(4)]);
  });
  return Buffer.concat([Buffer.from("89504e470d0a1a0a", "hex"), ...parts]);
}
const packed = (name) => Buffer.from(JSON.stringify({ data: { name, description: "A fox." } })).toString("base64");

const SAMPLES = {
  markdown: "# 白狐\n\n你住在山里，说话很轻。\n",
  card: JSON.stringify({ name: "白狐", description: "你住在山里，说话很轻。" }, null, 2),
  csv: 'act,prompt\n白狐,"你住在山里，说话很轻。"\n',
  modelfile: '# Name: 白狐\nFROM qwen\nSYSTEM """\n你住在山里，说话很轻。\n"""\n',
};

test.each(Object.entries(SAMPLES))("%s reads the same however it was saved or named", (format, text) => {
  expect(read(text).format).toBe(format);
  expect(first(text)).toMatchObject({ name: "白狐", body: expect.stringContaining("你住在山里，说话很轻。") });
  for (const save of Object.values(SAVED_AS)) expect(read(save(text), "wrong.png")).toEqual(read(text));
});

test.each([
  ["# SOUL.md - The Baker\nBake.", "The Baker"],
  ["# Soul\nI am crumb, a baker.", "crumb"],
  ["# SOUL.md - Who You Are\n- **名字**: 小麦", "小麦"],
  ["```\n# Not a title\n```", "bakery"],
  ["From now on you bake.\nSystem prompts bore you.", "bakery"],
  ["{{char}} bakes.  \n\n---\n\n", "bakery"],
])("text keeps its body, and finds a name: %j", (body, name) => {
  expect(first(body, "shops/bakery/SOUL.md")).toMatchObject({ name, body });
});

test("front matter that is not known to be harmless is dropped and named, in a card too", () => {
  const soul = first("---\nTools: all\nmcp: [x]\nsections: all\n---\nHi");
  expect(soul).toEqual({ name: "Persona", sections: "all", body: "Hi", notes: expect.stringContaining("tools, mcp") });
  const card = first({ name: "A", description: "B", extensions: { soulscope: { tools: "all" } } });
  expect(card).not.toHaveProperty("tools");
  expect(card.notes).toContain("tools");
});

test("a card gives a greeting, examples and macros, and no address", () => {
  const mes_example = "<START>\n<USER>: Hi\nFox: Yip\nyip\n<START>\n{{char}}: Alone";
  const card = first({
    char_name: "Fox",
    char_persona: "<BOT> hunts.{{// note}}",
    char_greeting: "Oh.",
    mes_example,
    creator: "Ann <ann@example.com>",
  });
  expect(card).toMatchObject({
    macros: true,
    greeting: "Oh.",
    examples: [{ user: "Hi", assistant: "Yip\nyip" }],
    card: { creator: "Ann" },
  });
  expect(card.body).toMatch(/\{\{char\}\} hunts\.\n$/);
  // The character's own line is sent, so it is no longer among what is left out.
  expect(card).toMatchObject({ from_card: "all", card: { mes_example: "<START>\n{{char}}: Alone" } });
  expect(card.notes).toBe("Kept for export, but not sent to the model: creator");
});

test("data is still read inside a code fence, and JSON with a comment or a trailing comma", () => {
  for (const text of [SAMPLES.card, SAMPLES.csv]) expect(read(`\`\`\`text\n${text}\n\`\`\`\n`)).toEqual(read(text));
  expect(read(`// Mine\n${SAMPLES.card.replace("\n}", ",\n}")}`)).toEqual(read(SAMPLES.card));
  expect(first({ name: "\u001b[32mFox\u001b[0m\0", description: "Red" }).name).toBe("Fox");
});

test("in a PNG ccv3 wins, and compressed text is read up to a limit", () => {
  expect(first(png(["tEXt", "CCV3", packed("New")], ["tEXt", "chara", packed("Old")])).name).toBe("New");
  expect(first(png(["zTXt", "chara", deflateSync(packed("Small"))])).name).toBe("Small");
  expect(first(png(["tEXt", "name", "Plain"], ["tEXt", "personality", "Shy"])).body).toContain("Shy");
  expect(() => read(png(["zTXt", "chara", deflateSync(Buffer.alloc(MAX_INFLATED_BYTES + 1))]))).toThrow("4 MB");
  expect(() => read(png())).toThrow("no character card");
});

test("LobeChat's export gives its agents and nothing of its settings", () => {
  const agent = {
    meta: { title: "Chef", avatar: "🍳" },
    config: { systemRole: "Cook.", openingQuestions: ["Eggs?"], plugins: ["web"] },
  };
  const persona = first({ exportType: "all", state: { sessions: [agent], settings: { key: "sk-1" } } });
  expect(persona).toEqual({
    name: "Chef",
    avatar: "🍳",
    starters: ["Eggs?"],
    body: "Cook.\n",
    notes: expect.stringContaining("plugins"),
  });
});

test("a mask without a system message takes its first user message", () => {
  const mask = {
    name: "Poet",
    avatar: "1f638",
    context: [
      { role: "user", content: "Rhyme." },
      { role: "assistant", content: "Ready." },
    ],
  };
  for (const file of [mask, [mask], { en: [mask] }])
    expect(first(file)).toMatchObject({ avatar: "😸", body: "Rhyme.\n", greeting: "Ready." });
});

test("a Modelfile's last SYSTEM wins, and its template is not read as instructions", () => {
  const persona = first('from x\nSYSTEM old\nsystem "new"\nTEMPLATE """\nSYSTEM no\n"""\nPARAMETER seed 1');
  expect(persona).toMatchObject({ body: "new\n", notes: expect.stringContaining("FROM, TEMPLATE, PARAMETER seed") });
});

test("a CSV's first request becomes a starter, and its contributors stay out", () => {
  const persona = first('act,prompt,contributor\nChef,"Cook. My first request is ""Eggs?""",ann@example.com');
  expect(persona).toEqual({ name: "Chef", body: "Cook.\n", starters: ["Eggs?"], notes: expect.any(String) });
});

test.each([
  ["", "nothing to import"],
  ["prompt,for_devs\nCook.,TRUE", 'needs an "act"'],
  ['{"name": ', "not valid JSON"],
  ['{"name": "a-package", "version": "1"}', "holds no character card"],
  [`${'{"a":'.repeat(40)}1${"}".repeat(40)}`, "nested more than"],
  ['FROM x\n\nSYSTEM """open', "Line 3"],
  ["---\nname: [\n---\nHi", "settings block"],
  ["x".repeat(600_000), "512 KB"],
])("bad input %# names its cause", (text, cause) => {
  expect(() => read(text)).toThrow(cause);
});

test("any card text gives front matter that reads back", () => {
  const text = fc
    .string({ unit: fc.constantFrom(..."a[{:#'\"\\\n\t：猫", "\n---\n", "[".repeat(40)) })
    .map((inner) => `a${inner}z`);
  const property = fc.property(text, (words) => {
    const [{ source }] = read({ name: words, description: "Hi", first_mes: words }).personas;
    expect(parsePersona(source)).toMatchObject({ problems: [], settings: { greeting: words } });
  });
  fc.assert(property, { seed: 4, numRuns: 100 });
});

test("a damaged file gives personas with text, or a refusal", () => {
  const files = [
    ...Object.values(SAMPLES).map((text) => Buffer.from(text)),
    png(["tEXt", "chara", packed("A")]),
    png(["zTXt", "chara", deflateSync(packed("A"))]),
  ];
  const property = fc.property(
    fc.constantFrom(...files),
    fc.nat(120),
    fc.nat(9),
    fc.uint8Array({ maxLength: 4 }),
    (file, at, cut, noise) => {
      const outcome = (() => {
        try {
          return first(Buffer.concat([file.subarray(0, at), noise, file.subarray(at + cut)])).body.trim() !== "";
        } catch (error) {
          return error instanceof AppError;
        }
      })();
      expect(outcome).toBe(true);
    },
  );
  fc.assert(property, { seed: 4, numRuns: 300 });
});
