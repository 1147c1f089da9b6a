import { randomBytes } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { AppError } from "@/lib/errors";
import {
  copyFolderAtomically,
  findFile,
  foldName,
  listNames,
  MAX_FILE_BYTES,
  readText,
  staysInside,
  writeAtomically,
} from "./files";
import { whileLocked } from "./save-lock";
import { makeFolder, removeTree } from "./tree";

export const SOUL_FILE = "SOUL.md";

const LOCK = ".saving";
const TRASH = ".trash";
/** The name of one deletion's folder in the trash. It begins with the time. */
const RECEIPT = /^\d+-[\da-f]+$/;
/** Tombstones, one path a line: without them a deleted file would fall back on the shipped one. */
const REMOVED = ".removed";
const REMOVED_HEADER = "# Version 1. Shipped files that were deleted here. Remove a line to get that file back.";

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
  private isLocked = false;

  constructor(
    readonly dir: string,
    readonly shippedDir: string,
  ) {}

  static open(dir: string, shippedDir: string): Workspace {
    if (!fs.existsSync(dir)) copyFolderAtomically(shippedDir, dir);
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
    return relative === SOUL_FILE || this.isRemoved(relative) ? null : this.readShipped(relative);
  }

  /** Of the workspace's own copy, where it is a plain file under exactly this name. */
  stat(relative: string): fs.Stats | undefined {
    const stats = fs.lstatSync(path.join(this.dir, relative), { throwIfNoEntry: false });
    return stats?.isFile() ? stats : undefined;
  }

  readShipped(relative: string): WorkspaceFile | null {
    const file = findFile(this.shippedDir, relative);
    return file && staysInside(this.shippedDir, file) ? { text: readText(file), path: file } : null;
  }

  /** The names in a folder, the shipped ones included. */
  list(folder: string): string[] {
    const namesIn = (root: string): string[] => listNames(findFile(root, folder) ?? path.join(root, folder));
    const shipped = namesIn(this.shippedDir).filter((name) => !this.isRemoved(path.posix.join(folder, name)));
    const names = new Map([...shipped, ...namesIn(this.dir)].map((name) => [foldName(name), name]));
    return [...names.values()].sort();
  }

  write(relative: string, text: string): void {
    this.requireLock();
    if (Buffer.byteLength(text) > MAX_FILE_BYTES) {
      const limit = MAX_FILE_BYTES / 1024;
      throw new AppError("too_large", 413, [
        `${relative} would be over the limit of ${limit} KB. Shorten it.`,
        `${relative} 将超过 ${limit} KB 的上限。请删减。`,
      ]);
    }
    writeAtomically(this.pathOf(relative), text);
  }

  /**
   * Makes a change and the reads that it rests on one step, also for a second server on this folder. Every change
   * goes inside it. `work` must be synchronous.
   */
  exclusively<T>(work: () => T): Promise<T> {
    return whileLocked(path.join(this.dir, LOCK), () => {
      this.isLocked = true;
      try {
        return work();
      } finally {
        this.isLocked = false;
      }
    });
  }

  /** Resolves once what was written is stored, for a workspace that is not a folder. */
  async flush(): Promise<void> {}

  /** Moves a file or a folder to the trash and hides its shipped copy. Returns the receipt that `undoRemove` takes. */
  remove(relative: string): string {
    const receipt = `${Date.now()}-${randomBytes(4).toString("hex")}`;
    this.removablePath(relative);
    this.write(`${TRASH}/.gitignore`, "*\n");
    this.move(relative, `${TRASH}/${receipt}/${relative}`);
    return receipt;
  }

  /** Renames a file or a folder, and hides the shipped copy under its old name. */
  move(from: string, to: string): void {
    const [own, target] = [this.removablePath(from), this.pathOf(to)];
    const shipped = this.isRemoved(from) ? null : findFile(this.shippedDir, from);
    if (!shipped && !fs.existsSync(own)) {
      throw new AppError("not_found", 404, [
        `${from} does not exist. Reload the list.`,
        `${from} 不存在。请刷新列表。`,
      ]);
    }
    makeFolder(path.dirname(target));
    if (fs.existsSync(own)) fs.renameSync(own, target);
    else if (shipped && fs.statSync(shipped).isFile()) writeAtomically(target, readText(shipped));
    if (shipped) this.writeTombstones([...this.tombstones(), foldName(from)]);
  }

  /** What was removed from one folder, newest first. `file` is where it lies now. */
  listRemoved(folder: string): { receipt: string; name: string; file: string }[] {
    const receipts = listNames(path.join(this.dir, TRASH)).filter((name) => RECEIPT.test(name));
    return receipts
      .sort((a, b) => Number.parseInt(b, 10) - Number.parseInt(a, 10))
      .flatMap((receipt) => {
        const dir = `${TRASH}/${receipt}/${folder}`;
        return listNames(path.join(this.dir, dir)).map((name) => ({ receipt, name, file: `${dir}/${name}` }));
      });
  }

  /** `as` brings it back under another name. */
  undoRemove(relative: string, receipt: string, as = relative): void {
    const own = this.removablePath(as);
    this.removablePath(relative);
    const kept = RECEIPT.test(receipt) && this.pathOf(`${TRASH}/${receipt}/${relative}`);
    if (!kept || !(fs.existsSync(kept) || (as === relative && this.isRemoved(relative)))) {
      throw new AppError("not_in_trash", 404, [
        `${relative} is not in the trash. Reload the list, since it may be back already.`,
        `${relative} 不在回收站里。它可能已经恢复，请刷新列表。`,
      ]);
    }
    if (fs.existsSync(own)) {
      throw new AppError("name_taken", 409, [
        `There is a new ${as}. Rename it first, or take the deleted one from ${kept}.`,
        `已经有了新的 ${as}。请先给它改名，或从 ${kept} 取回被删除的文件。`,
      ]);
    }
    makeFolder(path.dirname(own));
    if (fs.existsSync(kept)) {
      fs.renameSync(kept, own);
      for (
        let dir = path.dirname(kept);
        path.basename(dir) !== TRASH && fs.readdirSync(dir).length === 0;
        dir = path.dirname(dir)
      )
        fs.rmdirSync(dir);
    }
    this.writeTombstones(this.tombstones().filter((entry) => entry !== foldName(as)));
  }

  /** Deletes for good what was removed under this receipt. */
  purge(receipt: string): void {
    this.requireLock();
    if (RECEIPT.test(receipt)) removeTree(this.pathOf(`${TRASH}/${receipt}`));
  }

  private requireLock(): void {
    if (!this.isLocked) throw new Error("The workspace was changed outside exclusively()");
  }

  private removablePath(relative: string): string {
    this.requireLock();
    if (foldName(relative) !== foldName(SOUL_FILE) && relative.split("/").every((part) => /^[^.\\][^\\]*$/.test(part)))
      return this.pathOf(relative);
    throw new AppError("not_removable", 400, [
      `${relative} cannot be deleted. Edit it instead.`,
      `${relative} 不能删除。你可以编辑它。`,
    ]);
  }

  private isRemoved(relative: string): boolean {
    return this.tombstones().some((entry) => `${foldName(relative)}/`.startsWith(`${entry}/`));
  }

  private tombstones(): string[] {
    const file = path.join(this.dir, REMOVED);
    const lines = fs.existsSync(file) ? readText(file).split("\n") : [];
    return lines.map((line) => foldName(line.trim())).filter((line) => line && !line.startsWith("#"));
  }

  private writeTombstones(paths: string[]): void {
    if (paths.length > 0) this.write(REMOVED, `${[REMOVED_HEADER, ...paths].join("\n")}\n`);
    else removeTree(path.join(this.dir, REMOVED));
  }
}
