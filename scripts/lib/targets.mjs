import { readdirSync, readFileSync, unlinkSync } from "node:fs";
import { cp, rm } from "node:fs/promises";
import { join } from "node:path";
import { compressAssets } from "./compress.mjs";
import { listFiles, writeIfChanged } from "./files.mjs";
import { makePhrasePacks } from "./phrase-packs.mjs";
import { fail, ROOT, runTool } from "./run.mjs";
import { writeShipped } from "./shipped.mjs";
import { buildIfStale } from "./stamp.mjs";

const CONFIGURATION = ["package-lock.json", "tsconfig.json", "scripts/lib/targets.mjs"];
const VISITOR_PAGE = "components/visitor-page";
const SERVER_ENTRIES = { cli: "lib/cli/main.ts", "model-worker": "lib/model/embedded/worker/main.ts" };

/** @type {import("esbuild").BuildOptions} */
export const SERVER_BUNDLES = {
  absWorkingDir: ROOT,
  entryPoints: SERVER_ENTRIES,
  outdir: "dist",
  outExtension: { ".js": ".mjs" },
  bundle: true,
  platform: "node",
  format: "esm",
  target: "node20.19",
  external: ["libsql", "next", "node-llama-cpp"],
  // Bundled CommonJS packages require Node's own modules.
  banner: {
    js: 'import { createRequire as bundleRequire } from "node:module"; const require = bundleRequire(import.meta.url);',
  },
  logLevel: "warning",
};

/** @param {import("esbuild").BuildOptions} options */
export async function bundle(options) {
  // Imported late: on a fresh clone this file loads before esbuild is installed.
  const esbuild = await import("esbuild");
  const result = await esbuild.build(options).catch(() => fail("The build failed. Correct the errors above."));
  await esbuild.stop();
  return result;
}

/** @param {string[]} entryPoints */
async function traceImports(entryPoints) {
  const { metafile } = await bundle({
    ...SERVER_BUNDLES,
    entryPoints,
    packages: "external",
    loader: { ".css": "empty", ".svg": "empty", ".png": "empty" },
    write: false,
    metafile: true,
    logLevel: "error",
  });
  return Object.keys(metafile?.inputs ?? {});
}

export function buildShipped() {
  writeShipped(ROOT, join(ROOT, "dist", "templates"));
}

/** The worker that reads attached files. It loads the library for a kind of file when it meets one. */
export function buildReaders() {
  const [entry, outdir] = ["lib/client/attachments/read/worker.ts", "public/readers"];
  return buildIfStale(ROOT, {
    name: "readers",
    sources: [...CONFIGURATION, entry],
    outputs: [`${outdir}/worker.js`],
    trace: () => traceImports([entry]),
    async build() {
      await rm(join(ROOT, outdir), { recursive: true, force: true });
      await bundle({
        absWorkingDir: ROOT,
        entryPoints: [entry],
        outdir,
        chunkNames: "parts/[name]-[hash]",
        bundle: true,
        splitting: true,
        minify: true,
        charset: "utf8",
        format: "esm",
        target: "es2022",
        logLevel: "warning",
      });
      const pdfjs = join(ROOT, "node_modules", "pdfjs-dist");
      await cp(join(pdfjs, "cmaps"), join(ROOT, outdir, "cmaps"), { recursive: true });
      await cp(join(pdfjs, "LICENSE"), join(ROOT, outdir, "pdfjs-license.txt"));
      await cp(join(ROOT, "node_modules", "mammoth", "LICENSE"), join(ROOT, outdir, "mammoth-license.txt"));
    },
  });
}

export function buildServer() {
  const entries = Object.values(SERVER_ENTRIES);
  return buildIfStale(ROOT, {
    name: "server",
    sources: [...CONFIGURATION, ...entries],
    outputs: Object.keys(SERVER_ENTRIES).map((name) => `dist/${name}.mjs`),
    trace: () => traceImports(entries),
    async build() {
      // In pieces, so that a start does not compile PostgreSQL's driver, the MCP client and the proxy's.
      const { metafile } = await bundle({ ...SERVER_BUNDLES, splitting: true, metafile: true });
      const bundles = readdirSync(join(ROOT, "dist")).filter((name) => name.endsWith(".mjs"));
      for (const name of bundles) if (!metafile?.outputs[`dist/${name}`]) unlinkSync(join(ROOT, "dist", name));
    },
  });
}

export function buildPages() {
  /** @param {string} folder */
  const filesIn = (folder) => listFiles(join(ROOT, folder)).map((path) => `${folder}/${path}`);
  const app = filesIn("app").filter((path) => !/\.test\.tsx?$/.test(path));
  const styles = filesIn("components").filter((path) => path.endsWith(".css") && !path.startsWith(VISITOR_PAGE));
  // A page names its worker by an address, which the trace does not follow.
  const workers = filesIn("lib/client").filter((path) => path.endsWith("worker.ts"));
  const steps = ["compress", "phrase-packs", "split-phrases"].map((name) => `scripts/lib/${name}.mjs`);
  return buildIfStale(ROOT, {
    name: "pages",
    sources: [...CONFIGURATION, ...steps, "next.config.mjs", "postcss.config.mjs", ...app, ...styles],
    outputs: [".next/BUILD_ID"],
    trace: () => traceImports([...app.filter((path) => /\.tsx?$/.test(path)), ...workers]),
    async build() {
      console.log("Building the pages…");
      const { packs, version } = await makePhrasePacks();
      const env = { NODE_ENV: "production", NEXT_PUBLIC_PHRASES: version };
      if (!runTool("next", "next", ["build"], { env, quiet: true })) {
        fail("The pages could not be built. Correct the errors above.");
      }
      const assets = join(ROOT, ".next", "static");
      for (const { name, script } of packs) writeIfChanged(join(assets, "phrases", `${name}-${version}.js`), script);
      await compressAssets(assets);
    },
  });
}

/** Mermaid, as a worker that loads each kind of diagram when it meets it. esbuild takes a second over these 3 MB. */
export function buildDiagrams() {
  const [entry, outdir] = ["components/markdown/diagram/worker.ts", "public/diagrams"];
  return buildIfStale(ROOT, {
    name: "diagrams",
    sources: [...CONFIGURATION, entry],
    outputs: [`${outdir}/worker.js`],
    trace: () => traceImports([entry]),
    async build() {
      await rm(join(ROOT, outdir), { recursive: true, force: true });
      await bundle({
        absWorkingDir: ROOT,
        entryPoints: [entry],
        outdir,
        chunkNames: "parts/[hash]",
        bundle: true,
        splitting: true,
        minify: true,
        format: "esm",
        logLevel: "warning",
      });
      const notices = readFileSync(join(ROOT, "node_modules", "mermaid", "THIRD_PARTY_NOTICES"), "utf8");
      const license = readFileSync(join(ROOT, "node_modules", "mermaid", "LICENSE"), "utf8");
      writeIfChanged(join(ROOT, outdir, "licenses.txt"), `${license}\n${notices}`);
    },
  });
}

/** A published persona's page and its widget, which are plain DOM code. lib/server/visitor-files.ts serves them. */
export function buildVisitorPage() {
  const entryPoints = ["page.ts", "page.css", "widget.ts"].map((file) => `${VISITOR_PAGE}/${file}`);
  const outdir = "public/visitor";
  const sources = listFiles(join(ROOT, VISITOR_PAGE)).map((path) => `${VISITOR_PAGE}/${path}`);
  return buildIfStale(ROOT, {
    name: "visitor",
    sources: [...CONFIGURATION, ...sources],
    outputs: ["page.js", "page.css", "widget.js", "inter.woff2"].map((file) => `${outdir}/${file}`),
    trace: () => traceImports(entryPoints.filter((path) => path.endsWith(".ts"))),
    async build() {
      const { outputFiles = [] } = await bundle({
        absWorkingDir: ROOT,
        entryPoints,
        outdir,
        bundle: true,
        minify: true,
        charset: "utf8",
        // Browsers are named, so that nested CSS is flattened for them.
        target: ["chrome111", "firefox115", "safari16.4"],
        external: ["*.woff2"],
        write: false,
        logLevel: "warning",
      });
      for (const { path, contents } of outputFiles) writeIfChanged(path, contents);
      const font = join(ROOT, "node_modules/@fontsource-variable/inter/files/inter-latin-wght-normal.woff2");
      writeIfChanged(join(ROOT, outdir, "inter.woff2"), readFileSync(font));
    },
  });
}

export async function buildAll() {
  buildShipped();
  await buildVisitorPage();
  await buildDiagrams();
  await buildServer();
  await buildReaders();
  await buildPages();
}
