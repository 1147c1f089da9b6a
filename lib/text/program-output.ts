import { isUtf8 } from "node:buffer";
import { spawnSync } from "node:child_process";
import type { Readable } from "node:stream";
import iconv from "iconv-lite";

// On Windows, cmd.exe and the system's tools write the OEM code page, while Node and git write UTF-8, and one command
// can mix the two. So each line is judged by itself.

const NEWLINE = 10;
/** Output with no line end is not held for ever. */
const MAX_LINE_BYTES = 64 * 1024;
const DOUBLE_BYTE = /^cp(932|936|949|950)$/;
const ALPHABETS = ["Latin", "Cyrillic", "Greek", "Arabic", "Hebrew"].map((name) => `\\p{scx=${name}}+`);
const ONE_ALPHABET = new RegExp(`^(${ALPHABETS.join("|")})$`, "u");

/** `chcp` answers in the system's language. Null where the page is UTF-8 already, or unknown. */
export function codePageIn(answer: string): string | null {
  const name = `cp${/(\d+)\D*$/.exec(answer)?.[1]}`;
  return name !== "cp65001" && iconv.encodingExists(name) ? name : null;
}

let known: string | null | undefined;

function systemCodePage(): string | null {
  if (process.platform !== "win32") return null;
  if (known === undefined) {
    const { stdout } = spawnSync("chcp", { shell: "cmd.exe", windowsHide: true, timeout: 5000, encoding: "latin1" });
    known = codePageIn(stdout ?? "");
  }
  return known;
}

/** A short Chinese word can be valid UTF-8 by chance: 目录 reads as "Ŀ¼", which is a word in no alphabet. */
function isUtf8ByChance(text: string): boolean {
  if (/[\u0800-\uffff]/.test(text)) return false;
  return (text.match(/\P{ASCII}{2,}/gu) ?? []).some((run) => !ONE_ALPHABET.test(run));
}

function decodeLine(line: Buffer, codePage: string): string {
  const isOem = !isUtf8(line) || (DOUBLE_BYTE.test(codePage) && isUtf8ByChance(line.toString()));
  return isOem ? iconv.decode(line, codePage) : line.toString();
}

/** Where an overlong line can be cut: before its last character, were it UTF-8. */
function lastCharacterStart(bytes: Buffer): number {
  const start = bytes.findLastIndex((byte) => byte < 0x80 || byte >= 0xc0);
  return Math.max(start, bytes.length - 4);
}

/** Passes on what a child process writes to one of its pipes, as text. */
export function readProgramOutput(pipe: Readable, onText: (text: string) => void, codePage = systemCodePage()): void {
  if (!codePage) return void pipe.setEncoding("utf8").on("data", onText);
  let held = Buffer.alloc(0);
  const pass = (length: number): void => {
    onText(decodeLine(held.subarray(0, length), codePage));
    held = held.subarray(length);
  };
  pipe.on("data", (chunk: Buffer) => {
    held = Buffer.concat([held, chunk]);
    while (held.includes(NEWLINE)) pass(held.indexOf(NEWLINE) + 1);
    if (held.length > MAX_LINE_BYTES) pass(lastCharacterStart(held));
  });
  pipe.on("close", () => pass(held.length));
}
