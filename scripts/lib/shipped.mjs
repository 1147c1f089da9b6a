import { execFileSync } from "node:child_process";
import { readFileSync, unlinkSync } from "node:fs";
import { join } from "node:path";
import { listFiles, writeIfChanged } from "./files.mjs";

/**
 * @param {string} root
 * @returns {Map<string, Buffer>} Empty where git, or a commit with templates/, is missing.
 */
function committed(root) {
  /** @type {(args: string[], input?: string) => Buffer} */
  const git = (args, input) => execFileSync("git", args, { cwd: root, input, stdio: "pipe", maxBuffer: 1 << 28 });
  const files = new Map();
  try {
    const listing = git(["ls-tree", "-r", "-l", "-z", "HEAD", "templates"]).toString();
    const blobs = [...listing.matchAll(/blob (\w+) +(\d+)\ttemplates\/([^\0]+)/g)];
    const contents = git(["cat-file", "--batch"], blobs.map(([, id]) => `${id}\n`).join(""));
    let offset = 0;
    for (const [, , size, path] of blobs) {
      const start = contents.indexOf("\n", offset) + 1;
      files.set(path, contents.subarray(start, start + Number(size)));
      offset = start + Number(size) + 1;
    }
    return files;
  } catch {
    return new Map();
  }
}

/**
 * Without git, the first copy that was taken of each file counts as the shipped one.
 * @param {string} root
 */
function firstSeen(root) {
  /** @type {Map<string, Buffer>} */
  const files = new Map();
  for (const folder of [join(root, "templates"), join(root, "dist", "templates")]) {
    for (const path of listFiles(folder)) files.set(path, readFileSync(join(folder, path)));
  }
  return files;
}

/** @param {string} root */
export function shippedFiles(root) {
  const fromGit = committed(root);
  return fromGit.size > 0 ? fromGit : firstSeen(root);
}

/**
 * Makes `target` the workspace as shipped. templates/ itself will not do, because the site edits it live.
 * @param {string} root
 * @param {string} target
 */
export function writeShipped(root, target) {
  const files = shippedFiles(root);
  for (const [path, content] of files) writeIfChanged(join(target, path), content);
  for (const path of listFiles(target)) if (!files.has(path)) unlinkSync(join(target, path));
}
