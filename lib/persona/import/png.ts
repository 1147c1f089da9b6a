import { inflateSync } from "node:zlib";
import { decodeText } from "@/lib/text/decode";
import { badImport } from "./values";

/** For all the compressed chunks of a picture together. */
export const MAX_INFLATED_BYTES = 4 * 1024 * 1024;

const SIGNATURE = Buffer.from("89504e470d0a1a0a", "hex");
// Length, type and checksum.
const CHUNK_OVERHEAD = 12;

export function isPng(bytes: Buffer): boolean {
  return bytes.subarray(0, SIGNATURE.length).equals(SIGNATURE);
}

function contentOf(type: string, afterKeyword: Buffer): { content: Buffer; compressed: boolean } {
  if (type === "tEXt") return { content: afterKeyword, compressed: false };
  if (type === "zTXt") return { content: afterKeyword.subarray(1), compressed: true };
  // iTXt has two flag bytes, then a language and a translated keyword that each end in a zero.
  const start = afterKeyword.indexOf(0, afterKeyword.indexOf(0, 2) + 1) + 1;
  return { content: afterKeyword.subarray(start), compressed: afterKeyword[0] === 1 };
}

function inflate(content: Buffer, room: number): Buffer {
  try {
    return inflateSync(content, { maxOutputLength: room });
  } catch {
    const limit = MAX_INFLATED_BYTES / 1024 / 1024;
    throw badImport([
      `The text in this picture is damaged, or unpacks to more than ${limit} MB. Export the card as JSON instead.`,
      `图片中的文本已损坏，或解压后超过 ${limit} MB。请改为导出 JSON 格式的角色卡。`,
    ]);
  }
}

/** A chunk that the file's end cuts short is left out. */
export function* chunksOf(bytes: Buffer): Generator<{ type: string; data: Buffer }, void> {
  for (let offset = SIGNATURE.length; offset + CHUNK_OVERHEAD <= bytes.length; ) {
    const length = bytes.readUInt32BE(offset);
    const data = bytes.subarray(offset + 8, offset + 8 + length);
    if (data.length === length) yield { type: bytes.toString("latin1", offset + 4, offset + 8), data };
    offset += length + CHUNK_OVERHEAD;
  }
}

/** Without checksums, for a decoder that is told not to read them. */
export function fromChunks(chunks: readonly { type: string; data: Buffer }[]): Buffer {
  const parts = chunks.flatMap(({ type, data }) => {
    const head = Buffer.from(`\0\0\0\0${type}`, "latin1");
    head.writeUInt32BE(data.length);
    return [head, data, Buffer.alloc(4)];
  });
  return Buffer.concat([SIGNATURE, ...parts]);
}

/** The text chunks with one of these keywords, by keyword in lower case. */
export function readPngTexts(bytes: Buffer, keywords: readonly string[]): Record<string, string> {
  const texts: Record<string, string> = {};
  let room = MAX_INFLATED_BYTES;
  for (const { type, data } of chunksOf(bytes)) {
    if (!["tEXt", "zTXt", "iTXt"].includes(type)) continue;
    const keyword = data.toString("latin1", 0, data.indexOf(0)).toLowerCase();
    if (!keywords.includes(keyword)) continue;
    const { content, compressed } = contentOf(type, data.subarray(keyword.length + 1));
    const plain = compressed ? inflate(content, room) : content;
    if (compressed) room -= plain.length;
    texts[keyword] = decodeText(plain) ?? "";
  }
  return texts;
}
