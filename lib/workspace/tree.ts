import fs from "node:fs";
import path from "node:path";

// On Windows, some releases of Node remove nothing, or crash, when their own one-call versions of these meet a path
// outside ASCII, such as a Chinese user's home folder. The calls used here go through libuv, which has no such fault.

/** Removes a file or a folder, if it is there. A link is removed, and not followed. */
export function removeTree(target: string): void {
  const stats = fs.lstatSync(target, { throwIfNoEntry: false });
  if (stats?.isDirectory()) {
    for (const name of fs.readdirSync(target)) removeTree(path.join(target, name));
    fs.rmdirSync(target);
  } else if (stats) fs.unlinkSync(target);
}

/** Node's recursive mkdir reports a read-only disk as ENOENT. One level at a time, the real fault comes out. */
export function makeFolder(dir: string): void {
  if (fs.existsSync(dir)) return;
  if (path.dirname(dir) !== dir) makeFolder(path.dirname(dir));
  try {
    fs.mkdirSync(dir);
  } catch (error) {
    // Another process may have made it just now.
    if (!fs.existsSync(dir)) throw error;
  }
}

export function copyTree(from: string, to: string): void {
  makeFolder(to);
  for (const entry of fs.readdirSync(from, { withFileTypes: true })) {
    const copy = entry.isDirectory() ? copyTree : fs.copyFileSync;
    copy(path.join(from, entry.name), path.join(to, entry.name));
  }
}
