import { readFileSync } from "node:fs";
import { runInThisContext } from "node:vm";
import { afterEach, expect, it } from "vitest";
import { packedTable } from "@/lib/client/phrase-packs";
import { makePhrasePacks, translationFiles } from "./phrase-packs.mjs";
import { inOneLanguage, withoutPhrases } from "./split-phrases.mjs";

const CHINESE_IN_A_PAIR = /: \[[^\]]*\p{sc=Han}/u;

afterEach(() => {
  globalThis.phrasePacks = undefined;
});

it("splits tables by their syntax, and leaves other code alone", () => {
  const source = `
    export const text = { "a-b": ["x], [y", "甲"], count: [(n: number) => [n, 1].join(), (n: number) => \`\${n} 个\`] };
    export const sizes = { small: [1, 2], all: [1, 2, 3] };`;
  expect(inOneLanguage(source, "t.ts", 0)).toContain('"a-b": ["x], [y"], count: [(n) => [n, 1].join()]');
  expect(inOneLanguage(source, "t.ts", 1)).toContain('"a-b": [,"甲"]');
  expect(withoutPhrases(source, "t.ts")).toContain('packedTable("t.text")');
  expect(withoutPhrases(source, "t.ts")).toContain("{ small: [1, 2], all: [1, 2, 3] }");
});

it("leaves no table in the pages' scripts", () => {
  // What stays is a table of the wrong shape: one with a spread, or with an entry that is not a pair.
  const left = translationFiles().filter((file) =>
    CHINESE_IN_A_PAIR.test(withoutPhrases(readFileSync(file, "utf8"), file)),
  );
  expect(left).toEqual([]);
});

it("gives back every phrase of the source, one language at a time", async () => {
  const say = (phrase: unknown): unknown => (typeof phrase === "function" ? typeof phrase : phrase);
  const { packs } = await makePhrasePacks();
  for (const [place, locale] of ["en", "zh"].entries()) {
    for (const { name, script } of packs) if (name.startsWith(locale)) runInThisContext(script);
    const { "en-first": first, "en-rest": rest } = globalThis.phrasePacks ?? {};
    expect(Object.keys(first ?? {})).toContain("chat.chatText");
    expect(Object.keys(rest ?? {})).toEqual(expect.arrayContaining(["lab.labText", "markdown.markdownText"]));
    for (const key of Object.keys({ ...first, ...rest })) {
      const [file, name = ""] = key.split(".");
      const whole: Record<string, unknown[]> | undefined = (await import(`../../lib/client/translations/${file}.ts`))[
        name
      ];
      for (const [phrase, pair] of Object.entries(whole ?? {}))
        expect(packedTable(key)[phrase]?.map(say), `${key}.${phrase}`).toEqual(pair.slice(0, place + 1).map(say));
    }
  }
  const [english, chinese] = packedTable("common.commonText").tokens as ((count: string) => string)[];
  expect([english?.("3"), chinese?.("3")]).toEqual(["3 tokens", expect.stringMatching(/^3.*token$/)]);
});
