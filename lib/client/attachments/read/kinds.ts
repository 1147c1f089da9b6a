export type PictureFormat = "PNG" | "JPEG" | "GIF" | "WebP" | "BMP" | "AVIF" | "HEIC" | "TIFF";

/** What a file's first bytes say that it is. `zip` and `ole` are containers, which Office files share with others. */
export type Kind = PictureFormat | "PDF" | "zip" | "ole" | "rtf" | "archive" | "audio" | "video" | "program";

const HEAD_BYTES = 1024;

/** One character for each byte. A `TextDecoder` has no such encoding. */
export const headOf = (bytes: Uint8Array): string => String.fromCharCode(...bytes.subarray(0, HEAD_BYTES));

/** Patterns over `headOf`, as strings since they are full of control codes. */
const table = (rows: [Kind, string][]) => rows.map(([kind, pattern]) => ({ kind, pattern: new RegExp(pattern, "s") }));

/** No text begins like these. The first that matches wins. */
const SURE = table([
  ["PDF", "^(\xef\xbb\xbf)?\\s*%PDF-\\d\\.\\d"],
  ["PNG", "^\x89PNG\r\n"],
  ["JPEG", "^\xff\xd8\xff"],
  ["AVIF", "^\0\0..ftyp(avi[fs]|m[is]f1.{4,24}avi[fs])"],
  ["HEIC", "^\0\0..ftyp(he[iv][cxms]|m[is]f1)"],
  ["zip", "^PK(\x03\x04|\x05\x06)"],
  ["ole", "^\xd0\xcf\x11\xe0"],
  ["rtf", "^\\{\\\\rtf1"],
]);

/** A text might begin like these ("BMW…", "ID3 tags…"), so they count only for a file that is not text. */
const LIKELY = table([
  ["GIF", "^GIF8[79]a"],
  ["WebP", "^RIFF....WEBP"],
  ["BMP", "^BM.{13}\0\0\0"],
  ["TIFF", "^(II\\*\0|MM\0\\*)"],
  ["archive", "^(\x1f\x8b|Rar!|7z\xbc\xaf|BZh|\xfd7zXZ|\\(\xb5/\xfd|.{257}ustar)"],
  ["audio", "^(ID3|fLaC|OggS|#!AMR|MThd|RIFF....WAVE|FORM....AIF|....ftypM4[AB]|\xff[\xf1-\xf3\xf9-\xfb])"],
  ["video", "^(....(ftyp|moov)|\x1aE\xdf\xa3|RIFF....AVI |FLV\x01|0&\xb2u|\0\0\x01[\xb3\xba]|G.{187}G.{187}G)"],
  ["program", "^(MZ|\x7fELF|\xcf\xfa\xed\xfe|\xca\xfe\xba\xbe|\0asm)"],
  // Readers allow a PDF some junk before its header.
  ["PDF", "%PDF-\\d\\.\\d"],
]);

const find = (rows: typeof SURE, bytes: Uint8Array): Kind | undefined =>
  rows.find(({ pattern }) => pattern.test(headOf(bytes)))?.kind;

export const sureKind = (bytes: Uint8Array): Kind | undefined => find(SURE, bytes);
export const likelyKind = (bytes: Uint8Array): Kind | undefined => find(LIKELY, bytes);

export function holds(bytes: Uint8Array, sign: string): boolean {
  const codes = [...sign].map((character) => character.charCodeAt(0));
  const [first = 0] = codes;
  for (let at = bytes.indexOf(first); at >= 0; at = bytes.indexOf(first, at + 1))
    if (codes.every((code, offset) => bytes[at + offset] === code)) return true;
  return false;
}
