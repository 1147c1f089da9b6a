import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { listFiles } from "./files.mjs";
import { ROOT } from "./run.mjs";
import { inOneLanguage } from "./split-phrases.mjs";

/** In the order of a pair. */
const LOCALES = ["en", "zh"];

/** Every file of tables, from the root. */
export function translationFiles() {
  const folder = "lib/client/translations";
  return listFiles(join(ROOT, folder)).flatMap((file) => (file.endsWith(".test.ts") ? [] : `${folder}/${file}`));
}

/**
 * @param {string} locale
 * @param {number} place
 * @returns {Promise<{ locale: string, script: string }>}
 */
async function makePack(locale, place) {
  const { build } = await import("esbuild");
  const files = translationFiles();
  const contents = [
    ...files.map((file, index) => `import tables${index} from "./${file}";`),
    `(globalThis.phrasePacks ??= {}).${locale} = { ${files.map((_, index) => `...tables${index}`).join(", ")} };`,
  ].join("\n");
  /** @param {{ path: string }} file */
  const load = ({ path }) => ({ contents: inOneLanguage(readFileSync(path, "utf8"), path, place) });
  const { outputFiles } = await build({
    stdin: { contents, resolveDir: ROOT },
    bundle: true,
    minify: true,
    charset: "utf8",
    target: "es2020",
    write: false,
    plugins: [{ name: locale, setup: ({ onLoad }) => onLoad({ filter: /client[\\/]translations[\\/]/ }, load) }],
  });
  return { locale, script: outputFiles[0]?.text ?? "" };
}

/** One script for each language. `version` changes with their text, so that a browser may keep them for good. */
export async function makePhrasePacks() {
  const packs = await Promise.all(LOCALES.map(makePack));
  return { packs, version: createHash("sha256").update(JSON.stringify(packs)).digest("hex").slice(0, 12) };
}
