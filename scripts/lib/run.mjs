import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = resolve(fileURLToPath(new URL("../..", import.meta.url)));

/** @typedef {{ cwd?: string, env?: Record<string, string | undefined>, quiet?: boolean }} RunOptions */

/**
 * Runs a program to its end, and says whether it succeeded. A quiet one shows its output only when it fails.
 * @param {string} program
 * @param {string[]} args
 * @param {RunOptions} [options]
 */
export function run(program, args, { cwd = ROOT, env, quiet } = {}) {
  const result = spawnSync(program, args, {
    cwd,
    stdio: quiet ? "pipe" : "inherit",
    maxBuffer: 64 * 1024 * 1024,
    env: { ...process.env, NEXT_TELEMETRY_DISABLED: "1", ...env },
  });
  if (quiet && result.status !== 0) console.error(`${result.stdout ?? ""}${result.stderr ?? ""}`);
  return result.status === 0;
}

/**
 * Runs an installed tool through Node, since the shims in node_modules/.bin need a shell on Windows.
 * @param {string} packageName
 * @param {string} command
 * @param {string[]} args
 * @param {RunOptions} [options]
 */
export function runTool(packageName, command, args, options) {
  const folder = join(ROOT, "node_modules", packageName);
  const { bin } = readJson(join(folder, "package.json"));
  return run(process.execPath, [join(folder, bin[command]), ...args], options);
}

/**
 * @param {string[]} args
 * @param {RunOptions} [options]
 */
export function runNpm(args, options) {
  const script = process.env.npm_execpath;
  if (script?.endsWith("npm-cli.js")) return run(process.execPath, [script, ...args], options);
  return process.platform === "win32" ? run("cmd", ["/c", "npm", ...args], options) : run("npm", args, options);
}

/**
 * Null for a file that is absent or half written.
 * @param {string} path
 */
export function readJson(path) {
  try {
    return JSON.parse(readFileSync(resolve(ROOT, path), "utf8"));
  } catch {
    return null;
  }
}

/**
 * @param {string} message
 * @returns {never}
 */
export function fail(message) {
  console.error(message);
  process.exit(1);
}
