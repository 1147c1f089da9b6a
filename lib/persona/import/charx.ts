import { Unzip, UnzipInflate } from "fflate";
import { AppError } from "@/lib/errors";
import { decodeText } from "@/lib/text/decode";
import { entryNameOf } from "./card-assets";
import { isJpeg } from "./pixels";
import { MAX_IMPORT_BYTES } from "./types";
import { badImport } from "./values";

export const MAX_CHARX_ENTRIES = 5000;
/** Deflate packs at most about 1,000 to 1, so a slice of this size cannot unpack to far beyond the limit. */
const SLICE_BYTES = 16 * 1024;
const ZIP_MARK = Buffer.from("PK\x03\x04", "latin1");

/** A ZIP, which RisuAI also writes behind a JPEG so that the file looks like a picture. */
export function isCharx(bytes: Buffer): boolean {
  return bytes.subarray(0, 4).equals(ZIP_MARK) || isJpeg(bytes);
}

const damaged = (): AppError =>
  badImport([
    "This CHARX file is damaged, cut short or locked. Download it again, or export the card as PNG or JSON.",
    "这个 CHARX 文件已损坏、不完整或加了密码。请重新下载，或把角色卡导出为 PNG 或 JSON。",
  ]);

function tooLarge(): AppError {
  const limit = MAX_IMPORT_BYTES / 1024 / 1024;
  return badImport([
    `This CHARX file has over ${MAX_CHARX_ENTRIES} entries, or one that unpacks to over ${limit} MB. Export the card as PNG or JSON.`,
    `这个 CHARX 文件的条目超过 ${MAX_CHARX_ENTRIES} 个，或有条目解压后超过 ${limit} MB。请把角色卡导出为 PNG 或 JSON。`,
  ]);
}

/** Unpacks the first entry that is wanted, and no other. Names are only compared: nothing is written to disk. */
function unpack(zip: Buffer, isWanted: (name: string) => boolean): { name: string; bytes: Buffer } | undefined {
  const parts: Uint8Array[] = [];
  const seen: { entries: number; bytes: number; name?: string; isWhole?: boolean; fault?: unknown } = {
    entries: 0,
    bytes: 0,
  };
  const reader = new Unzip((entry) => {
    seen.entries++;
    const name = entry.name.replaceAll("\\", "/");
    if (seen.name !== undefined || !isWanted(name)) return;
    seen.name = name;
    entry.ondata = (error, data, isLast) => {
      seen.fault ||= error;
      if (error) return;
      parts.push(data);
      seen.bytes += data.length;
      seen.isWhole = isLast;
    };
    entry.start();
  });
  reader.register(UnzipInflate);
  for (let at = 0; at < zip.length && !seen.isWhole; at += SLICE_BYTES) {
    try {
      reader.push(zip.subarray(at, at + SLICE_BYTES), at + SLICE_BYTES >= zip.length);
    } catch (error) {
      if (!seen.isWhole) seen.fault ||= error;
    }
    // The sizes that a ZIP declares may be false, so only what came out counts.
    if (seen.entries > MAX_CHARX_ENTRIES || seen.bytes > MAX_IMPORT_BYTES) throw tooLarge();
    if (seen.fault) throw damaged();
  }
  if (seen.name !== undefined && !seen.isWhole) throw damaged();
  return seen.name === undefined ? undefined : { name: seen.name, bytes: Buffer.concat(parts) };
}

interface Charx {
  json: string;
  pictureAt(icon: string | undefined): Buffer | undefined;
}

export function readCharx(bytes: Buffer): Charx {
  const start = bytes.indexOf(ZIP_MARK);
  const zip = bytes.subarray(start < 0 ? bytes.length : start);
  // Someone who unpacked the card and zipped its folder has put it one level down.
  const card =
    unpack(zip, (name) => /^card\.json$/i.test(name)) ?? unpack(zip, (name) => /^[^/]+\/card\.json$/i.test(name));
  if (!card) {
    throw badImport([
      "This file holds no character card: it has no card.json inside. Use the original CHARX or PNG file.",
      "这个文件里没有角色卡：其中没有 card.json。请使用原始的 CHARX 或 PNG 文件。",
    ]);
  }
  const json = decodeText(card.bytes);
  if (json === null) throw damaged();
  const folder = card.name.slice(0, -"card.json".length);
  return {
    json,
    pictureAt(icon) {
      const wanted = entryNameOf(icon ?? "");
      const cover = start > 0 ? bytes.subarray(0, start) : undefined;
      if (wanted === undefined) return cover;
      const path = (folder + wanted).toLowerCase();
      try {
        return unpack(zip, (name) => name.toLowerCase() === path)?.bytes ?? cover;
      } catch (error) {
        // The character is still worth having. Without a picture, the import says that it is missing.
        if (error instanceof AppError) return cover;
        throw error;
      }
    },
  };
}
