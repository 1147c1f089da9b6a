import { decodeLegacy, tryDecode } from "./encodings";

const SAMPLE_BYTES = 4096;

/** Without a BOM, UTF-16 shows by zero bytes on one side. A stray one or two in a text of single bytes do not count. */
function utf16Flavour(bytes: Uint8Array, isUtf8: boolean): "utf-16le" | "utf-16be" | null {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return "utf-16le";
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return "utf-16be";
  const sample = bytes.subarray(0, SAMPLE_BYTES);
  if (!sample.includes(0)) return null;
  const balance = sample.reduce((sum, byte, at) => (byte ? sum : sum + (at % 2 ? 1 : -1)), 0);
  const count = (isWanted: (byte: number) => boolean): number => sample.filter(isWanted).length;
  // Each line break brings a zero; and UTF-16 passes for UTF-8 only where every other byte is a control code.
  const isEnough = isUtf8
    ? count((byte) => byte <= 8) >= Math.max(2, sample.length / 8)
    : Math.abs(balance) * 2 > count((byte) => byte === 10);
  if (balance === 0 || bytes.length % 2 || !isEnough) return null;
  return balance > 0 ? "utf-16le" : "utf-16be";
}

export function normaliseText(text: string): string {
  return text.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n");
}

export function isText(text: string): boolean {
  // biome-ignore lint/suspicious/noControlCharactersInRegex: control codes are what marks a binary file
  return !/[\u0000-\u0008]/.test(text);
}

/** A crash or a careless program leaves a NUL here and there. Many of them mark a binary file, and stay. */
function withoutStrayNuls(text: string): string {
  const allowed = 1 + Math.floor(text.length / 100);
  const parts = text.split("\0", allowed + 2);
  return parts.length - 1 <= allowed ? parts.join("") : text;
}

/** Reads UTF-8, UTF-16 or a legacy encoding into text with LF line ends. Null means that it is no text we can read. */
export function decodeText(bytes: Uint8Array): string | null {
  const utf8 = tryDecode(bytes, "utf-8");
  const utf16 = utf16Flavour(bytes, utf8 !== null);
  const decoded = utf16 ? tryDecode(bytes, utf16) : (utf8 ?? decodeLegacy(bytes));
  const text = decoded && withoutStrayNuls(decoded);
  return text !== null && isText(text) ? normaliseText(text) : null;
}
