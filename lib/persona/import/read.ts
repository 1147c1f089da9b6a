import { AppError } from "@/lib/errors";
import { decodeText } from "@/lib/text/decode";
import type { Bilingual } from "@/lib/text/locale";
import { MAX_FILE_BYTES } from "@/lib/workspace/files";
import { parsePersona } from "../format";
import { CARD_FIELDS, isCard, readCard } from "./card";
import { isCharx, readCharx } from "./charx";
import { withFaces } from "./face";
import { HARMLESS_KEYS, harmlessOnly, writeFront } from "./front-matter";
import { looksLikeJson, readJsonPersonas } from "./json";
import { readMarkdown } from "./markdown";
import { isModelfile, readModelfile } from "./modelfile";
import { nameFromPath, tidyName } from "./naming";
import { isPng, readPngTexts } from "./png";
import { readPromptsCsv } from "./prompts-csv";
import {
  type Candidate,
  type Found,
  type ImportFormat,
  type ImportPreview,
  MAX_IMPORT_BYTES,
  MAX_IMPORT_LINES,
  MAX_PERSONAS,
} from "./types";
import { badImport, noteOn, textOf, tooManyPersonas, unusedFields } from "./values";

interface Reading {
  format: ImportFormat;
  found: Found[];
  leftOut?: Bilingual[];
  /** Gives the picture that a card's file holds for this address, or else the file's own. */
  pictureAt?(icon: string | undefined): Buffer | undefined;
}

export function checkImportSize(size: number): void {
  if (size <= MAX_IMPORT_BYTES) return;
  const limit = MAX_IMPORT_BYTES / 1024 / 1024;
  throw new AppError("too_large", 413, [
    `The file is over the limit of ${limit} MB. Split it.`,
    `文件超过了 ${limit} MB 的上限。请拆分后导入。`,
  ]);
}

function readPicture(bytes: Buffer): Reading {
  const { ccv3, chara, ...fields } = readPngTexts(bytes, ["ccv3", "chara", ...CARD_FIELDS]);
  const packed = ccv3 || chara;
  const pictureAt = (): Buffer => bytes;
  if (packed) {
    const json = looksLikeJson(packed) ? packed : decodeText(Buffer.from(packed, "base64"));
    return { ...readJsonPersonas(json ?? ""), pictureAt };
  }
  if (isCard(fields)) return { format: "card", found: [readCard(fields)], pictureAt };
  throw badImport([
    "This picture holds no character card. Chat apps and image editors strip it, so use the original file.",
    "这张图片里没有角色卡。聊天软件和修图工具会去掉这些数据，请使用原始文件。",
  ]);
}

function readByContent(bytes: Buffer): Reading {
  if (isPng(bytes)) return readPicture(bytes);
  if (isCharx(bytes)) {
    const { json, ...rest } = readCharx(bytes);
    return { ...readJsonPersonas(json), ...rest };
  }
  const text = decodeText(bytes);
  if (text === null) {
    throw badImport([
      "This is neither text in a known encoding nor a PNG or CHARX card. Save it as Markdown, JSON or CSV, in UTF-8.",
      "这既不是编码可识别的文本，也不是 PNG 或 CHARX 角色卡。请另存为 UTF-8 编码的 Markdown、JSON 或 CSV。",
    ]);
  }
  // What is copied from a chat or a README often comes inside a code fence.
  const data = /^```[\w-]*\n([\s\S]*)\n```$/.exec(text.trim())?.[1] ?? text;
  if (looksLikeJson(data)) return readJsonPersonas(data);
  if (data.split("\n", MAX_IMPORT_LINES + 1).length > MAX_IMPORT_LINES) {
    throw badImport([
      `The file has more than ${MAX_IMPORT_LINES} lines. Split it.`,
      `文件超过 ${MAX_IMPORT_LINES} 行。请拆分后导入。`,
    ]);
  }
  if (isModelfile(data)) return { format: "modelfile", found: [readModelfile(data)] };
  const table = readPromptsCsv(data);
  return table ? { format: "csv", ...table } : { format: "markdown", found: [readMarkdown(text)] };
}

/** Every format passes through here, which is where front matter that is not known to be harmless is dropped. */
export function toCandidate(found: Found, fallbackName: string): Candidate {
  const name = tidyName(found.name) || tidyName(fallbackName) || "Persona";
  const isAddress = /^(https?:)?\/\//i.test(textOf(found.front.avatar));
  const source = writeFront(harmlessOnly({ ...found.front, name, ...(isAddress && { avatar: null }) }), found.body);
  const leftOut = [
    ...found.leftOut,
    ...unusedFields(found.front, HARMLESS_KEYS),
    ...noteOn(isAddress ? ["avatar"] : [], ["A picture on another site", "其他网站上的图片"]),
    ...parsePersona(source).problems.map(({ text }) => text),
  ];
  return { name, source, leftOut };
}

/** Finds the format by content. `path` only names a persona that has no name of its own. */
export function readImport(bytes: Uint8Array, path = ""): ImportPreview {
  checkImportSize(bytes.length);
  const { format, found, leftOut = [], pictureAt } = readByContent(Buffer.from(bytes));
  if (found.length > MAX_PERSONAS) throw tooManyPersonas();
  const personas: Candidate[] = [];
  const empty: string[] = [];
  const large: string[] = [];
  const isLarge = ({ source }: Candidate): boolean => Buffer.byteLength(source) > MAX_FILE_BYTES;
  for (const [index, entry] of withFaces(found, pictureAt).entries()) {
    let candidate = toCandidate(entry, nameFromPath(path));
    const faceless = found[index];
    if (faceless && faceless !== entry && isLarge(candidate)) {
      const noRoom: Bilingual = ["The picture, for which the file has no room", "图片（文件已没有空间容纳它）"];
      candidate = toCandidate({ ...faceless, leftOut: [...faceless.leftOut, noRoom] }, nameFromPath(path));
    }
    if (!entry.body.trim()) empty.push(candidate.name);
    else if (isLarge(candidate)) large.push(candidate.name);
    else personas.push(candidate);
  }
  const limit = MAX_FILE_BYTES / 1024;
  const notes = [
    ...leftOut,
    ...noteOn(empty, ["Personas without any text", "没有正文的人设"]),
    ...noteOn(large, [`Personas over the limit of ${limit} KB`, `超过 ${limit} KB 上限的人设`]),
  ];
  if (personas.length > 0) return { format, personas, leftOut: notes };
  throw badImport([
    `There is nothing to import. ${notes.map(([note]) => `${note}. `).join("")}Mend the file, or choose another.`,
    `没有可导入的内容。${notes.map(([, note]) => `${note}。`).join("")}请修改文件，或另选一个。`,
  ]);
}
