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

/** The files that the chat page runs at once, without what it loads on demand. */
async function firstFiles() {
  const { build } = await import("esbuild");
  const entryPoints = ["layout", "page", "error", "not-found"].map((name) => `app/${name}.tsx`);
  const { metafile } = await build({
    absWorkingDir: ROOT,
    entryPoints,
    outdir: "dist",
    bundle: true,
    format: "esm",
    packages: "external",
    loader: { ".css": "empty" },
    write: false,
    metafile: true,
  });
  const files = new Set(entryPoints);
  for (const file of files)
    for (const { path, kind } of metafile.inputs[file]?.imports ?? []) if (kind === "import-statement") files.add(path);
  return files;
}

/**
 * @param {string} name
 * @param {string[]} files
 * @param {number} place
 */
async function makePack(name, files, place) {
  const { build } = await import("esbuild");
  const contents = [
    ...files.map((file, index) => `import tables${index} from "./${file}";`),
    `(globalThis.phrasePacks ??= {})["${name}"] = { ${files.map((_, index) => `...tables${index}`).join(", ")} };`,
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
    plugins: [{ name, setup: ({ onLoad }) => onLoad({ filter: /client[\\/]translations[\\/]/ }, load) }],
  });
  return { name, script: outputFiles[0]?.text ?? "" };
}

/**
 * Two scripts for each language: what the chat page needs at once, and the rest. `version` changes with their text,
 * so that a browser may keep them for good.
 */
export async function makePhrasePacks() {
  const isFirst = await firstFiles();
  const first = translationFiles().filter((file) => isFirst.has(file));
  const rest = translationFiles().filter((file) => !isFirst.has(file));
  const packs = await Promise.all(
    LOCALES.flatMap((locale, place) => [
      makePack(`${locale}-first`, first, place),
      makePack(`${locale}-rest`, rest, place),
    ]),
  );
  return { packs, version: createHash("sha256").update(JSON.stringify(packs)).digest("hex").slice(0, 12) };
}
