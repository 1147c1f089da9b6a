import { Inflate } from "fflate";
import type { Leave } from "@/lib/chat/import/types";
import { FileFault, MAX_UNPACKED_BYTES } from "./faults";
import { isZip, listEntries, packedBytes, salvageEntries, type ZipEntry } from "./zip-directory";

const READ_BYTES = 1024 * 1024;
/** Deflate can grow a thousandfold, so this bounds what one step holds in memory. */
const INFLATE_BYTES = 32 * 1024;
const DEFLATE = 8;
/** Of these, the first that a ZIP has is read: ChatGPT and Claude, OpenAI's privacy portal, SillyTavern, anything. */
const WANTED = [
  /(^|\/)conversations([-_ ]\(?\d+\)?)?\.json$/i,
  /(^|\/)conversations[^/]*\.zip$/i,
  /^(?!(.*\/)?backups\/).*\.jsonl$/i,
  /^(?!(.*\/)?secrets\.json$).*\.json$/i,
];
const CLUTTER = /\/$|(^|\/)(__MACOSX\/|\.DS_Store$|\._)/;

/** A file that may hold chats: the chosen one, or an entry of it. */
export interface Part {
  name: string;
  /** As it lies on disk. Progress is counted in these bytes. */
  packed: Blob;
  isDeflated: boolean;
}

export interface Parts {
  parts: Part[];
  /** A ZIP that lacks its end, or in which an entry is not where it should be. */
  isCut: boolean;
  isZip: boolean;
}

/** `onRead` is told how many of the packed bytes each step used. Damaged data ends it early, as a cut would. */
export async function* bytesOf(part: Part, onRead?: (bytes: number) => void): AsyncGenerator<Uint8Array<ArrayBuffer>> {
  const inflated: Uint8Array<ArrayBuffer>[] = [];
  const inflate = new Inflate((chunk) => inflated.push(chunk as Uint8Array<ArrayBuffer>));
  const step = part.isDeflated ? INFLATE_BYTES : READ_BYTES;
  let size = 0;
  for (let start = 0; start < part.packed.size; start += READ_BYTES) {
    const read = new Uint8Array(await part.packed.slice(start, start + READ_BYTES).arrayBuffer());
    for (let at = 0; at < read.length; at += step) {
      const bytes = read.subarray(at, at + step);
      onRead?.(bytes.length);
      if (!part.isDeflated) yield bytes;
      else {
        try {
          inflate.push(bytes);
        } catch {
          return;
        }
        for (const chunk of inflated.splice(0)) {
          size += chunk.length;
          if (size > MAX_UNPACKED_BYTES) throw new FileFault("zipTooLarge");
          yield chunk;
        }
      }
    }
  }
}

/** As a Blob, which the browser may keep on disk. */
export async function unpack(part: Part): Promise<Blob> {
  if (!part.isDeflated) return part.packed;
  const pieces: Blob[] = [];
  for await (const bytes of bytesOf(part)) pieces.push(new Blob([bytes]));
  return new Blob(pieces);
}

function wantedOf(entries: readonly ZipEntry[]): ZipEntry[] {
  const pattern = WANTED.find((wanted) => entries.some(({ name }) => wanted.test(name)));
  const wanted = entries.filter(({ name }) => pattern?.test(name));
  if (wanted.some(({ isLocked }) => isLocked)) throw new FileFault("zipLocked");
  if (wanted.some(({ method }) => method !== 0 && method !== DEFLATE)) throw new FileFault("zipMethod");
  if (wanted.reduce((sum, { size = 0 }) => sum + size, 0) > MAX_UNPACKED_BYTES) throw new FileFault("zipTooLarge");
  return wanted.sort((a, b) => a.name.localeCompare(b.name, "en", { numeric: true }));
}

async function partsOfZip(zip: Blob, leave: Leave, mayNest: boolean): Promise<Parts> {
  const listed = await listEntries(zip);
  const entries = (listed ?? (await salvageEntries(zip))).filter(({ name }) => !CLUTTER.test(name));
  const wanted = wantedOf(entries);
  leave("otherFiles", entries.length - wanted.length);
  if (entries.some(({ name }) => /(^|\/)secrets\.json$/i.test(name))) leave("settings");
  const found: Parts = { parts: [], isCut: !listed, isZip: true };
  for (const entry of wanted) {
    const packed = await packedBytes(zip, entry);
    const part = packed && { name: entry.name.replace(/^.*\//, ""), packed, isDeflated: entry.method === DEFLATE };
    if (!part) found.isCut = true;
    else if (mayNest && /\.zip$/i.test(part.name)) {
      const inner = await partsOfZip(await unpack(part), leave, false);
      found.parts = found.parts.concat(inner.parts);
      found.isCut ||= inner.isCut;
    } else found.parts.push(part);
  }
  return found;
}

/** A ZIP is known by its first bytes, whatever its name. Nothing but the entries that may hold chats is read. */
export async function partsOf(file: File, leave: Leave): Promise<Parts> {
  if (await isZip(file)) return partsOfZip(file, leave, true);
  return { parts: [{ name: file.name, packed: file, isDeflated: false }], isCut: false, isZip: false };
}
