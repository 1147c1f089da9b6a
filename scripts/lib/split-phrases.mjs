// The source keeps each phrase beside its twin. A build takes the tables out of the pages' scripts, and makes
// packs of them for each language. lib/client/phrase-packs.ts puts them together again in the browser.
import { createRequire } from "node:module";
import { basename } from "node:path";

const require = createRequire(import.meta.url);

/**
 * The little that is read of a syntax tree.
 * @typedef {{
 *   type: string, start: number, end: number, name: string, id: Node, value: Node, init?: Node, declaration?: Node,
 *   body: Node[], declarations?: Node[], properties: Node[], elements: Node[],
 * }} Node
 * @typedef {{ start: number, end: number, text: string }} Edit
 */

/** @param {Node} property */
const isPair = ({ type, value }) =>
  type === "Property" && value.type === "ArrayExpression" && value.elements.length === 2;

/**
 * A table is a top-level constant that holds nothing but pairs.
 * @param {string} source TypeScript
 * @param {string} path
 */
function readTables(source, path) {
  const { code } = require("esbuild").transformSync(source, { loader: "ts", charset: "utf8", sourcefile: path });
  /** @type {Node} */
  const tree = require("next/dist/compiled/acorn").parse(code, { ecmaVersion: "latest", sourceType: "module" });
  const tables = tree.body
    .flatMap((statement) => (statement.declaration ?? statement).declarations ?? [])
    .flatMap(({ id, init }) =>
      init?.type === "ObjectExpression" && init.properties.length > 0 && init.properties.every(isPair)
        ? { name: id.name, key: JSON.stringify(`${basename(path, ".ts")}.${id.name}`), node: init }
        : [],
    );
  return { code, tables };
}

/**
 * @param {string} code
 * @param {Edit[]} edits In the order of the text.
 */
function edited(code, edits) {
  return edits.reduceRight((result, { start, end, text }) => result.slice(0, start) + text + result.slice(end), code);
}

/**
 * The module with each phrase in one language, at its usual place in the pair. It exports its tables by key.
 * @param {string} source
 * @param {string} path
 * @param {number} place
 */
export function inOneLanguage(source, path, place) {
  const { code, tables } = readTables(source, path);
  const edits = tables.flatMap(({ node }) =>
    node.properties.map(({ value: { start, end, elements } }) => {
      const phrase = code.slice(elements[place]?.start, elements[place]?.end);
      return { start, end, text: `[${",".repeat(place)}${phrase}]` };
    }),
  );
  return `${edited(code, edits)}\nexport default { ${tables.map(({ key, name }) => `${key}: ${name}`).join(", ")} };`;
}

/**
 * The module with tables that the packs will fill.
 * @param {string} source
 * @param {string} path
 */
export function withoutPhrases(source, path) {
  const { code, tables } = readTables(source, path);
  const edits = tables.map(({ key, node: { start, end } }) => ({
    start,
    end,
    text: `/* @__PURE__ */ packedTable(${key})`,
  }));
  return `import { packedTable } from "@/lib/client/phrase-packs";\n${edited(code, edits)}`;
}

/**
 * Turbopack's loader for lib/client/translations.
 * @this {{ resourcePath: string }}
 * @param {string} source
 */
export default function loader(source) {
  return withoutPhrases(source, this.resourcePath);
}
