// Before UTF-8, each language had its own encoding, and nothing in a file says which. The same bytes are valid in
// several, but only in the right one are they mostly that language's everyday characters.

interface Legacy {
  name: string;
  /** Two-byte codes: punctuation and the frequent characters. */
  everyday: [from: number, to: number][];
  /** What all text in that language has. */
  sign?: RegExp;
}

const KANA = /[ぁ-ヶ]{2}/;
/** The first wins a tie. Korean's codes are all frequent in Chinese too, and only its spaces tell it apart. */
const LEGACY: Legacy[] = [
  { name: "euc-kr", everyday: [[0xb0a1, 0xc8fe]], sign: /[가-힣]{2} [가-힣]{2,} [가-힣]{2}/ },
  {
    name: "gb18030",
    everyday: [
      [0xa1a1, 0xa3fe],
      [0xb0a1, 0xd7f9],
    ],
  },
  { name: "euc-jp", everyday: [[0xa1a1, 0xcfd3]], sign: KANA },
  { name: "shift_jis", everyday: [[0x8140, 0x9872]], sign: KANA },
  { name: "big5", everyday: [[0xa140, 0xc67e]] },
];
const SAMPLE_CODES = 2000;
/** Fewer characters than this prove nothing against a text. */
const ENOUGH_CODES = 20;

export function tryDecode(bytes: Uint8Array, encoding: string): string | null {
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    return null;
  }
}

function twoByteCodes(bytes: Uint8Array): number[] {
  const codes: number[] = [];
  for (let at = 0; at < bytes.length && codes.length < SAMPLE_CODES; at++) {
    const lead = bytes[at] ?? 0;
    if (lead >= 0x80) codes.push(lead * 256 + (bytes[++at] ?? 0));
  }
  return codes;
}

function everydayShare({ everyday }: Legacy, codes: readonly number[]): number {
  // An encoding's first code has the lowest second byte that it uses.
  const isEveryday = (code: number) =>
    everyday.some(([from, to]) => code >= from && code <= to && code % 256 >= from % 256);
  return codes.filter(isEveryday).length / codes.length;
}

/**
 * Western text often passes for two-byte text by accident: "don’t" becomes "don抰". The real thing has runs of
 * characters outside ASCII, and the accidental kind has lone ones that touch Latin letters.
 */
function hasRuns(text: string): boolean {
  const runs = text.match(/\P{ASCII}{2,}/gu)?.join("").length ?? 0;
  const strays = text.match(/(?<=[A-Za-z])\P{ASCII}(?!\P{ASCII})|(?<!\P{ASCII})\P{ASCII}(?=[A-Za-z])/gu)?.length ?? 0;
  return runs >= strays;
}

// Node 20 decodes windows-1252 as Latin-1, which leaves control codes where these marks belong.
const WINDOWS_MARKS = "€\u0081‚ƒ„…†‡ˆ‰Š‹Œ\u008dŽ\u008f\u0090‘’“”•–—˜™š›œ\u009džŸ";

/** Null for whole words of accented letters, which are some other script. */
function decodeWestern(bytes: Uint8Array): string | null {
  const text = new TextDecoder("latin1")
    .decode(bytes)
    .replace(/[\u0080-\u009f]/g, (code) => WINDOWS_MARKS.charAt(code.charCodeAt(0) - 0x80));
  const inWords = text.match(/\P{ASCII}{4,}/gu)?.join("").length ?? 0;
  return inWords > (text.match(/\P{ASCII}/gu)?.length ?? 0) / 2 ? null : text;
}

/** Null where no encoding that we know gives a likely text. */
export function decodeLegacy(bytes: Uint8Array): string | null {
  const codes = twoByteCodes(bytes);
  const ranked = LEGACY.map((legacy) => ({ ...legacy, share: everydayShare(legacy, codes) }));
  for (const { name, sign, share } of ranked.sort((a, b) => b.share - a.share)) {
    // Chinese in GB18030 is by far the likeliest here, and may be traditional, or one rare name.
    const isLikely = name === "gb18030" ? share >= 0.3 || codes.length < ENOUGH_CODES : share >= 0.8;
    const text = isLikely ? tryDecode(bytes, name) : null;
    if (text !== null && hasRuns(text) && (!sign || sign.test(text))) return text;
  }
  return decodeWestern(bytes);
}
