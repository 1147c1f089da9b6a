import { crc32, deflateSync } from "node:zlib";
import { OWNER } from "@/lib/actor";
import { previewRequest } from "@/lib/agent/prepare";
import { readImport } from "@/lib/persona/import/read";
import type { TestApp } from "./test-app";

export const cardJson = (data: object): string => JSON.stringify({ spec: "chara_card_v3", data });

/** The persona file that an import of these card fields writes. */
export function imported(data: object): string {
  return readImport(Buffer.from(cardJson({ name: "Mara", description: "", ...data }))).personas[0]?.source ?? "";
}

/** The request for `said`, which alternates between the user and the character, with its sections' texts by id. */
export async function sentFor(site: TestApp, source: string, said: string[], more = {}) {
  const messages = said.map((content, at) => ({ role: at % 2 ? ("assistant" as const) : ("user" as const), content }));
  const now = new Date("2026-03-01T23:30:00Z");
  const input = { source, messages, actor: OWNER, locale: "en" as const, now, timeZone: "UTC", ...more };
  const request = await previewRequest(site.app, input);
  const texts = request.sections.map(({ id, message, start, end }): [string, string] => [
    id,
    request.messages[message]?.content.slice(start, end).trim() ?? "",
  ]);
  const lore = texts.flatMap(([id, text]) => (id.startsWith("lore:") ? text : []));
  return { ...request, texts: Object.fromEntries(texts), lore };
}

export function pngChunk(type: string, data: Buffer): Buffer {
  const chunk = Buffer.concat([Buffer.alloc(4), Buffer.from(type), data, Buffer.alloc(4)]);
  chunk.writeUInt32BE(data.length);
  chunk.writeUInt32BE(crc32(chunk.subarray(4, -4)), chunk.length - 4);
  return chunk;
}

/** `picture` with the card in it, just before its last chunk. */
export function cardPng(picture: Buffer, data: object): Buffer {
  const text = Buffer.from(`chara\0${Buffer.from(cardJson(data)).toString("base64")}`);
  return Buffer.concat([picture.subarray(0, -12), pngChunk("tEXt", text), picture.subarray(-12)]);
}

/** An RGB picture that claims this size, whatever `rows` holds. */
export function claimingPng(width: number, height: number, rows: Buffer, interlaced = false): Buffer {
  const header = Buffer.from([0, 0, 0, 0, 0, 0, 0, 0, 8, 2, 0, 0, Number(interlaced)]);
  header.writeUInt32BE(width);
  header.writeUInt32BE(height, 4);
  const chunks = [pngChunk("IHDR", header), pngChunk("IDAT", deflateSync(rows)), pngChunk("IEND", Buffer.alloc(0))];
  return Buffer.concat([Buffer.from("89504e470d0a1a0a", "hex"), ...chunks]);
}
