import { decodeLegacy, tryDecode } from "@/lib/text/encodings";

/** Enough text to guess an encoding from. */
const PIECE_BYTES = 256 * 1024;

/** JSON opens with ASCII, so without a BOM the side of the zero byte tells. */
function utf16Flavour([first, second]: Uint8Array): string | undefined {
  if ((first === 0xff && second === 0xfe) || (first && second === 0)) return "utf-16le";
  if ((first === 0xfe && second === 0xff) || (first === 0 && second)) return "utf-16be";
  return undefined;
}

function decodePiece(bytes: Uint8Array): string {
  const exact = tryDecode(bytes, "utf-8");
  if (exact !== null) return exact;
  // A few bad bytes are damage to UTF-8. In any other encoding, most of what is not ASCII comes out bad.
  const lossy = new TextDecoder().decode(bytes);
  const foreign = lossy.replace(/\p{ASCII}+/gu, "");
  return foreign.replaceAll("\ufffd", "").length > foreign.length * 0.6 ? lossy : (decodeLegacy(bytes) ?? lossy);
}

/** A byte below the digits is a character of its own in every encoding that we read. */
function boundaryIn(bytes: Uint8Array): number {
  const plain = bytes.findLastIndex((byte) => byte < 0x30);
  if (plain > 0) return plain;
  const lead = bytes.findLastIndex((byte) => (byte & 0xc0) !== 0x80);
  return lead > 0 ? lead : bytes.length;
}

function joined(chunks: readonly Uint8Array[], length: number): Uint8Array {
  const all = new Uint8Array(length);
  let at = 0;
  for (const chunk of chunks) {
    all.set(chunk, at);
    at += chunk.length;
  }
  return all;
}

/** The text of a JSON file in any ordinary encoding, in pieces, without its BOM. */
export async function* decodeStream(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<string> {
  let held: Uint8Array[] = [];
  let length = 0;
  let utf16: TextDecoder | null | undefined;
  const take = (isLast: boolean): string => {
    const bytes = joined(held, length);
    if (utf16 === undefined) {
      const flavour = utf16Flavour(bytes);
      utf16 = flavour ? new TextDecoder(flavour) : null;
    }
    const end = utf16 || isLast ? length : boundaryIn(bytes);
    held = [bytes.subarray(end)];
    length -= end;
    return utf16 ? utf16.decode(bytes, { stream: !isLast }) : decodePiece(bytes.subarray(0, end));
  };
  for await (const chunk of chunks) {
    held.push(chunk);
    length += chunk.length;
    if (length >= PIECE_BYTES) yield take(false);
  }
  yield take(true);
}
