import fs from "node:fs";
import path from "node:path";
import { AppError } from "@/lib/http/errors";
import { findFile, foldName, listNames, MAX_FILE_BYTES, readText, staysInside, writeAtomically } from "./files";

export const SOUL_FILE = "SOUL.md";

export interface WorkspaceFile {
  text: string;
  /** Where it was read, which is the shipped copy when the workspace has none. */
  path: string;
}

/** A name that a user gives to a file: one path segment that every system can store. */
export function isSafeName(name: string): boolean {
  const reserved = /^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/i;
  return /^(?![.\s])[^\p{C}/\\:*?"<>|]{1,80}(?<![.\s])$/u.test(name) && !reserved.test(name);
}

/** The user's folder of files, laid over the shipped one. Paths are relative, with forward slashes. */
export class Workspace {
  constructor(
    readonly dir: string,
    readonly shippedDir: string,
  ) {}

  static open(dir: string, shippedDir: string): Workspace {
    if (!fs.existsSync(dir)) fs.cpSync(shippedDir, dir, { recursive: true });
    if (!fs.statSync(dir).isDirectory()) {
      throw new AppError("bad_workspace", 400, [
        `${dir} is a file. Give --workspace a folder.`,
        `${dir} 是文件。请给 --workspace 指定一个文件夹。`,
      ]);
    }
    return new Workspace(dir, shippedDir);
  }

  /** Where the workspace's own copy lies, or would lie. */
  pathOf(relative: string): string {
    const file = findFile(this.dir, relative) ?? path.join(this.dir, relative);
    // Only a top-level file, whose name no request chooses, may be a link to somewhere else.
    const mayLink = /^[\w.-]+$/.test(relative) && relative !== "..";
    if (mayLink || staysInside(this.dir, file)) return file;
    throw new AppError("outside_workspace", 400, [
      `${relative} leads out of the workspace. Put a copy of the file there instead of a link.`,
      `${relative} 指向工作区之外。请放入文件副本，不要使用链接。`,
    ]);
  }

  read(relative: string): WorkspaceFile | null {
    const own = this.pathOf(relative);
    if (fs.existsSync(own)) return { text: readText(own), path: own };
    return relative === SOUL_FILE ? null : this.readShipped(relative);
  }

  readShipped(relative: string): WorkspaceFile | null {
    const file = findFile(this.shippedDir, relative);
    return file && staysInside(this.shippedDir, file) ? { text: readText(file), path: file } : null;
  }

  /** The names in a folder, the shipped ones included. */
  list(folder: string): string[] {
    const namesIn = (root: string): string[] => listNames(findFile(root, folder) ?? path.join(root, folder));
    const names = new Map([...namesIn(this.shippedDir), ...namesIn(this.dir)].map((name) => [foldName(name), name]));
    return [...names.values()].sort();
  }

  write(relative: string, text: string): void {
    if (Buffer.byteLength(text) > MAX_FILE_BYTES) {
      const limit = MAX_FILE_BYTES / 1024;
      throw new AppError("too_large", 413, [
        `${relative} would be over the limit of ${limit} KB. Shorten it.`,
        `${relative} 将超过 ${limit} KB 的上限。请删减。`,
      ]);
    }
    writeAtomically(this.pathOf(relative), text);
  }
}
