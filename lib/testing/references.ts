import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { versionOf } from "@/lib/persona/persona";
import { startPublished } from "./publishing";

export const shopText = (word: string): string =>
  `---\nname: Mira\nsections: [identity]\n---\n- Always say ${word}.\n- Be brief.\n`;

const SUITE = `persona: shop
samples: 1
tests:
${[1, 2, 3].map((at) => `  - {rule: Always say LIVE., vars: {question: q${at}}, assert: [{type: contains, value: LIVE}]}`).join("\n")}
`;

/**
 * `shop` has had three texts: LIVE, which is published, then PAST, and now FILE. The identity's wording has changed
 * since, from OLD-WORDING to NEW-WORDING. The model repeats its system prompt.
 */
export async function startVersioned(files: Record<string, string> = {}) {
  const wording = "prompt/en/identity.md";
  const site = await startPublished({
    files: { "personas/shop.md": shopText("LIVE"), [wording]: "OLD-WORDING", "suites/shop.yaml": SUITE, ...files },
  });
  const write = (file: string, text: string): void => writeFileSync(join(site.workspace, file), text);
  for (const word of ["PAST", "FILE"]) {
    write("personas/shop.md", shopText(word));
    await site.owner("/api/personas/shop/history");
  }
  write(wording, "NEW-WORDING");
  site.provider.script(({ messages }) => String(messages[0]?.content));
  const marks = (text: unknown): string =>
    String(text)
      .match(/LIVE|PAST|FILE|OLD(?=-)|NEW(?=-)/g)
      ?.sort()
      .join(" ") ?? "";
  return {
    ...site,
    write,
    read: (file: string): string => readFileSync(join(site.workspace, file), "utf8"),
    past: `shop@${versionOf(shopText("PAST")).slice(0, 6)}`,
    /** Which text and which wording a prompt has, such as "LIVE OLD". */
    marks,
    /** The marks of the prompts that were sent since it was last called. */
    sent: (): string[] => site.provider.requests.splice(0).map(({ body }) => marks(body.messages[0]?.content)),
  };
}
