/** Without a BOM, UTF-16 shows by its zero bytes, which no other text encoding holds. */
function utf16Flavour(bytes: Uint8Array): "utf-16le" | "utf-16be" | null {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return "utf-16le";
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return "utf-16be";
  let balance = 0;
  for (let i = 0; i < Math.min(bytes.length, 4096); i++) if (bytes[i] === 0) balance += i % 2 ? 1 : -1;
  if (balance === 0 || bytes.length % 2) return null;
  return balance > 0 ? "utf-16le" : "utf-16be";
}

function tryDecode(bytes: Uint8Array, encoding: string): string | null {
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    return null;
  }
}

/**
 * Western text often passes as GB18030 by accident: "don’t" becomes "don抰". Real Chinese has runs of
 * characters outside ASCII, and the accidental kind has lone ones that touch Latin letters.
 */
function looksChinese(text: string): boolean {
  const runs = text.match(/\P{ASCII}{2,}/gu)?.join("").length ?? 0;
  const strays = text.match(/(?<=[A-Za-z])\P{ASCII}(?!\P{ASCII})|(?<!\P{ASCII})\P{ASCII}(?=[A-Za-z])/gu)?.length ?? 0;
  return runs >= strays;
}

// Node 20 decodes windows-1252 as Latin-1, which leaves control codes where these marks belong.
const WINDOWS_MARKS = "€\u0081‚ƒ„…†‡ˆ‰Š‹Œ\u008dŽ\u008f\u0090‘’“”•–—˜™š›œ\u009džŸ";

function decodeLegacy(bytes: Uint8Array): string {
  const chinese = tryDecode(bytes, "gb18030");
  if (chinese !== null && looksChinese(chinese)) return chinese;
  return new TextDecoder("latin1")
    .decode(bytes)
    .replace(/[\u0080-\u009f]/g, (code) => WINDOWS_MARKS.charAt(code.charCodeAt(0) - 0x80));
}

export function normaliseText(text: string): string {
  return text.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n");
}

export function isText(text: string): boolean {
  // biome-ignore lint/suspicious/noControlCharactersInRegex: control codes are what marks a binary file
  return !/[\u0000-\u0008]/.test(text);
}

/** Reads UTF-8, UTF-16, GB18030 or Windows-1252 into text with LF line ends. Null means that it is not text. */
export function decodeText(bytes: Uint8Array): string | null {
  const utf16 = utf16Flavour(bytes);
  const text = utf16 ? tryDecode(bytes, utf16) : (tryDecode(bytes, "utf-8") ?? decodeLegacy(bytes));
  return text !== null && isText(text) ? normaliseText(text) : null;
}
