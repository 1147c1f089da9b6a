import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { AppError } from "@/lib/errors";
import { MAX_FILE_BYTES, readText, writeAtomically } from "@/lib/workspace/files";
import type { TurnContext } from "./context";

export const MAX_FILES = 200;
const MAX_FOLDER_BYTES = 20 * 1024 * 1024;
const MAX_DEPTH = 8;
/** A command can make any number of files, so a listing stops here. */
export const MAX_LISTED = 1000;

export interface ChatFile {
  /** Relative, with forward slashes. */
  path: string;
  bytes: number;
}

const digest = (id: string): string => createHash("sha256").update(id).digest("hex").slice(0, 24);

/** One name that every system can store. Windows would read "a:b" as a stream and "nul" as a device. */
function isPortable(name: string): boolean {
  const isDevice = /^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/i.test(name);
  return /^[^\p{C}:*?"<>|]+(?<![. ])$/u.test(name) && !isDevice && Buffer.byteLength(name) <= 255;
}

/** The files of one chat. Its folder is made by the first write. */
export class ChatFolder {
  readonly root: string;

  constructor(dataDir: string, actorId: string, chatId = "") {
    this.root = path.resolve(dataDir, "chat-files", "v1", digest(actorId), digest(chatId));
  }

  exists(file: string): boolean {
    return fs.existsSync(this.locate(file));
  }

  read(file: string): string {
    return readText(this.existing(file));
  }

  write(file: string, text: string | Uint8Array): void {
    const target = this.locate(file);
    const old = fs.statSync(target, { throwIfNoEntry: false });
    if (target === this.root || (old && !old.isFile())) {
      throw new AppError("bad_path", 400, [
        `"${file}" is a folder. Name a file.`,
        `“${file}”是文件夹。请指定一个文件。`,
      ]);
    }
    this.checkRoom(file, Buffer.byteLength(text), old);
    writeAtomically(target, text);
  }

  /** The full path of a file that is there. */
  existing(file: string): string {
    const target = this.locate(file);
    if (fs.statSync(target, { throwIfNoEntry: false })?.isFile()) return target;
    throw new AppError("not_found", 404, [
      `This chat has no file "${file}". Check the list of files.`,
      `这个对话里没有文件“${file}”。请查看文件列表。`,
    ]);
  }

  remove(file: string): void {
    let target = this.existing(file);
    fs.unlinkSync(target);
    // An empty folder shows in no list, yet would keep its name from a new file.
    for (target = path.dirname(target); target !== this.root; target = path.dirname(target)) {
      if (fs.readdirSync(target).length > 0) break;
      fs.rmdirSync(target);
    }
  }

  async erase(): Promise<void> {
    await fs.promises.rm(this.root, { recursive: true, force: true });
  }

  /** Every file below a folder. Links are left out. */
  list(folder = "."): ChatFile[] {
    const files: ChatFile[] = [];
    const visit = (target: string): void => {
      if (files.length >= MAX_LISTED) return;
      const stats = fs.lstatSync(target, { throwIfNoEntry: false });
      if (stats?.isDirectory()) for (const name of fs.readdirSync(target).sort()) visit(path.join(target, name));
      if (stats?.isFile())
        files.push({ path: path.relative(this.root, target).split(path.sep).join("/"), bytes: stats.size });
    };
    visit(this.locate(folder));
    return files;
  }

  private locate(file: string): string {
    const outside = new AppError("outside_folder", 400, [
      `"${file}" is outside this chat's folder, or is a link. Use a relative path such as notes.md.`,
      `“${file}”不在这个对话的文件夹内，或者是链接。请使用相对路径，例如 notes.md。`,
    ]);
    // The prompt names the folder, so a model may well put that in front.
    const relative = `${file}${path.sep}`.startsWith(this.root + path.sep) ? `.${file.slice(this.root.length)}` : file;
    const names = relative.split(/[/\\]/).filter((name) => name && name !== ".");
    if (/^([/\\]|~[/\\]|[a-z]:)/i.test(relative) || names.includes("..")) throw outside;
    if (names.length > MAX_DEPTH || !names.every(isPortable)) {
      throw new AppError("bad_path", 400, [
        `"${file}" cannot be used. Choose a plain name without : * ? " < > |, at most ${MAX_DEPTH} levels deep.`,
        `不能使用“${file}”。请换一个不含 : * ? " < > | 的普通名称，最多 ${MAX_DEPTH} 层。`,
      ]);
    }
    let target = this.root;
    for (const [depth, name] of ["", ...names].entries()) {
      target = path.join(target, name);
      const stats = fs.lstatSync(target, { throwIfNoEntry: false });
      if (stats?.isSymbolicLink()) throw outside;
      if (stats && !stats.isDirectory() && depth < names.length) {
        throw new AppError("bad_path", 400, [
          `"${name}" is a file, so it cannot hold "${file}". Choose another folder.`,
          `“${name}”是文件，不能存放“${file}”。请换一个文件夹。`,
        ]);
      }
    }
    return target;
  }

  private checkRoom(file: string, bytes: number, old: fs.Stats | undefined): void {
    if (bytes > MAX_FILE_BYTES) {
      const limit = MAX_FILE_BYTES / 1024;
      throw new AppError("too_large", 413, [
        `"${file}" would be over the limit of ${limit} KB. Split it.`,
        `“${file}”将超过 ${limit} KB 的上限。请拆分。`,
      ]);
    }
    const files = this.list();
    const total = files.reduce((sum, each) => sum + each.bytes, bytes - (old?.size ?? 0));
    if (total <= MAX_FOLDER_BYTES && (old || files.length < MAX_FILES)) return;
    const megabytes = MAX_FOLDER_BYTES / 1024 / 1024;
    throw new AppError("folder_full", 413, [
      `A chat holds at most ${MAX_FILES} files and ${megabytes} MB. Delete some files, or start a new chat.`,
      `每个对话最多存放 ${MAX_FILES} 个文件、${megabytes} MB。请删除一些文件，或新建对话。`,
    ]);
  }
}

export function folderOf({ services, input }: TurnContext): ChatFolder {
  return new ChatFolder(services.dataDir, input.actor.id, input.chatId);
}

/** Each line with its line end, so that joining them gives the text back. */
export function linesOf(text: string): string[] {
  return text.match(/[^\n]*\n|[^\n]+/g) ?? [];
}
