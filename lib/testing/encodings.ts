let gbCodes: Map<string, number[]> | undefined;

/** Node decodes GB18030 but cannot write it, so the table of two-byte codes is read back from the decoder. */
function gb18030(text: string): Uint8Array {
  if (!gbCodes) {
    gbCodes = new Map();
    const decoder = new TextDecoder("gb18030");
    for (let lead = 0x81; lead <= 0xfe; lead++) {
      for (let trail = 0x40; trail <= 0xfe; trail++)
        gbCodes.set(decoder.decode(Uint8Array.of(lead, trail)), [lead, trail]);
    }
  }
  return Uint8Array.from(
    [...text].flatMap((char) => (char < "\x80" ? char.charCodeAt(0) : (gbCodes?.get(char) ?? 0x3f))),
  );
}

/** The ordinary ways in which people's editors save one text. */
export const SAVED_AS: Record<string, (text: string) => Uint8Array> = {
  "UTF-8": (text) => Buffer.from(text),
  "UTF-8 with a BOM": (text) => Buffer.from(`\uFEFF${text}`),
  CRLF: (text) => Buffer.from(text.replaceAll("\n", "\r\n")),
  CR: (text) => Buffer.from(text.replaceAll("\n", "\r")),
  "UTF-16 LE": (text) => Buffer.from(`\uFEFF${text.replaceAll("\n", "\r\n")}`, "utf16le"),
  "UTF-16 BE": (text) => Buffer.from(`\uFEFF${text}`, "utf16le").swap16(),
  "UTF-16 without a BOM": (text) => Buffer.from(text, "utf16le"),
  GB18030: gb18030,
};
