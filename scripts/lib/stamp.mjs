import { createHash } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { rm } from "node:fs/promises";
import { join } from "node:path";
import { writeIfChanged } from "./files.mjs";
import { readJson } from "./run.mjs";

/**
 * @param {string} root
 * @param {string[]} paths
 */
function hashFiles(root, paths) {
  const hash = createHash("sha256");
  for (const path of [...new Set(paths)].sort()) {
    hash.update(`\0${path}\0`).update(existsSync(join(root, path)) ? readFileSync(join(root, path)) : "absent");
  }
  return hash.digest("hex");
}

/**
 * @typedef {object} Target
 * @property {string} name
 * @property {string[]} sources The entry points and the configuration.
 * @property {string[]} outputs
 * @property {() => Promise<string[]>} trace Finds the files that the entry points import.
 * @property {() => Promise<void>} build
 */

/**
 * Builds a target unless its inputs hash as they did last time. The last build's list of imports is enough to
 * tell, since a new import changes a file that is on the list.
 * @param {string} root
 * @param {Target} target
 */
export async function buildIfStale(root, { name, sources, outputs, trace, build }) {
  const path = join(root, "dist", "stamps", `${name}.json`);
  const stamp = readJson(path);
  const complete = outputs.every((output) => existsSync(join(root, output)));
  if (complete && stamp?.version === 1 && stamp.hash === hashFiles(root, [...sources, ...stamp.imports])) return;
  await rm(path, { force: true });
  const imports = await trace();
  // Hashed before the build, so that an edit made meanwhile counts as new.
  const hash = hashFiles(root, [...sources, ...imports]);
  await build();
  writeIfChanged(path, JSON.stringify({ version: 1, hash, imports }));
}
