import { randomBytes } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { AppError, messageOf } from "@/lib/errors";
import { decodeText } from "@/lib/text/decode";
import type { Bilingual } from "@/lib/text/locale";
import { copyTree, makeFolder, removeTree } from "./tree";

// These files are small, and synchronous calls keep a version check and its write in one step.

export const MAX_FILE_BYTES = 512 * 1024;

export function foldName(name: string): string {
  return name.normalize("NFC").toLowerCase();
}

export function listNames(dir: string): string[] {
  const isFolder = fs.statSync(dir, { throwIfNoEntry: false })?.isDirectory();
  return isFolder ? fs.readdirSync(dir).filter((name) => !name.startsWith(".")) : [];
}

/** Finds a path below `root` in whatever letter case it was saved. */
export function findFile(root: string, relative: string): string | null {
  const exact = path.join(root, relative);
  if (fs.existsSync(exact)) return exact;
  let found = root;
  for (const part of relative.split("/")) {
    const match = listNames(found).find((name) => foldName(name) === foldName(part));
    if (!match) return null;
    found = path.join(found, match);
  }
  return fs.existsSync(found) ? found : null;
}

/** Follows symbolic links, for the part of the path that exists. */
export function staysInside(root: string, file: string): boolean {
  let existing = path.resolve(file);
  // On Windows even the top can be missing, as when a drive is unplugged.
  const top = path.parse(existing).root;
  while (existing !== top && !fs.lstatSync(existing, { throwIfNoEntry: false })) existing = path.dirname(existing);
  if (!fs.existsSync(existing)) return false;
  const [first] = path.relative(fs.realpathSync(root), fs.realpathSync(existing)).split(path.sep);
  return first !== ".." && !first?.endsWith(":");
}

function unreadable(file: string, [english, chinese]: Bilingual, cause?: unknown): AppError {
  const text: Bilingual = [`Cannot read ${file}: ${english}.`, `无法读取 ${file}：${chinese}。`];
  return new AppError("file_unreadable", 422, text, { cause });
}

export function readText(file: string): string {
  let bytes: Uint8Array | undefined;
  try {
    const stats = fs.statSync(file);
    if (!stats.isFile()) throw new Error("not a file");
    if (stats.size <= MAX_FILE_BYTES) bytes = fs.readFileSync(file);
  } catch (cause) {
    const reason = messageOf(cause);
    throw unreadable(file, [`${reason}. Check the path and its permissions`, `${reason}。请检查路径和权限`], cause);
  }
  const limit = MAX_FILE_BYTES / 1024;
  if (!bytes)
    throw unreadable(file, [`it is over the limit of ${limit} KB. Shorten it`, `超过 ${limit} KB 上限，请删减`]);
  const text = decodeText(bytes);
  if (text !== null) return text;
  throw unreadable(file, [
    "it is not text, or its encoding is unknown. Save it as UTF-8",
    "它不是文本，或编码无法识别，请另存为 UTF-8",
  ]);
}

/** Text is read with LF and no BOM. Written back so, a Windows file would differ in every line. */
function inStyleOf(file: string, text: string): string {
  const old = fs.readFileSync(file, "utf8");
  const count = (lineEnd: RegExp): number => old.match(lineEnd)?.length ?? 0;
  const lines = count(/\r\0?\n/g) * 2 > count(/\n/g) ? text.replace(/\r?\n/g, "\r\n") : text;
  const styled = old.startsWith("\uFEFF") ? lines.replace(/^\uFEFF?/, "\uFEFF") : lines;
  return Buffer.byteLength(styled) > MAX_FILE_BYTES ? text : styled;
}

/**
 * A reader, or a crash, finds the old text or the new and never a part. A link, the file's mode and its line ends
 * survive.
 */
export function writeAtomically(file: string, text: string | Uint8Array): void {
  const existing = fs.statSync(file, { throwIfNoEntry: false });
  const target = existing ? fs.realpathSync(file) : file;
  makeFolder(path.dirname(target));
  const temporary = path.join(path.dirname(target), `.${randomBytes(6).toString("hex")}.tmp`);
  try {
    fs.writeFileSync(
      temporary,
      typeof text === "string" && existing?.isFile() && existing.size <= MAX_FILE_BYTES
        ? inStyleOf(target, text)
        : text,
      { mode: existing?.mode, flush: true },
    );
    fs.renameSync(temporary, target);
  } catch (error) {
    removeTree(temporary);
    throw error;
  }
}

/** Appears whole or not at all, whether the disk fills or another process makes the same folder at that moment. */
export function copyFolderAtomically(from: string, to: string): void {
  const temporary = `${path.resolve(to)}.${randomBytes(6).toString("hex")}.tmp`;
  try {
    copyTree(from, temporary);
    fs.renameSync(temporary, to);
  } catch (error) {
    removeTree(temporary);
    if (!fs.existsSync(to)) throw error;
  }
}
