import { decodeText, isText } from "@/lib/text/decode";
import type { Bilingual } from "@/lib/text/locale";
import { headOf, type Kind, likelyKind, sureKind } from "./kinds";
import { MAX_CHARACTERS, MAX_FILE_BYTES } from "./limits";
import { DownloadFailed, type Extracted, type LoadCMap, type Reading } from "./messages";
import { readPicture } from "./picture";
import { damaged, empty, tooManyBytes, tooMuchText, unreadable } from "./refusals";
import { oleRefusal, unknown, unsupported } from "./unsupported";

/** No encoding takes more than four bytes for a character, after its BOM. */
const MAX_TEXT_BYTES = 4 * MAX_CHARACTERS + 4;
const SAMPLE_BYTES = 4096;
/** A name never decides how a file is read. It only shows that the content is not what its owner expects. */
const BINARY_NAME = /\.(pdf|docx|png|jpe?g|gif|webp|bmp|avif|heic)$/i;

const notDownloaded = (): Promise<never> => Promise.reject(new DownloadFailed());

const isRefused = (kind: Kind | undefined) =>
  kind === "rtf" || kind === "archive" || kind === "audio" || kind === "video" || kind === "program";

function asReading(name: string, { text, pageStarts, note }: Extracted): Reading {
  if (text.length > MAX_CHARACTERS) throw tooMuchText(name);
  const attachment = { kind: "text", name, text, ...(pageStarts && { pageStarts }) } as const;
  return { attachment, ...(note && { note }) };
}

function asPlainText(name: string, text: string): Reading {
  if (!text.trim()) throw empty(name);
  const claimed = BINARY_NAME.exec(name)?.[1]?.toUpperCase();
  const note: Bilingual = [
    `It is named as a ${claimed} file, but holds plain text, and was read as that.`,
    `它的文件名是 ${claimed}，内容却是纯文本，已按纯文本读取。`,
  ];
  return asReading(name, { text, note: claimed ? note : undefined });
}

/** For a file that is too long to decode whole. A sample may end in the middle of a character. */
function beginsAsText(bytes: Uint8Array): boolean {
  return isText(headOf(bytes)) || decodeText(bytes.subarray(0, SAMPLE_BYTES)) !== null;
}

async function readKind(name: string, bytes: Uint8Array<ArrayBuffer>, kind: Kind, loadCMap: LoadCMap) {
  if (isRefused(kind)) throw unsupported(name, kind);
  if (kind === "ole") throw oleRefusal(name, bytes);
  if (kind === "PDF") {
    const { readPdf } = await import("./pdf").catch(notDownloaded);
    return asReading(name, await readPdf(name, bytes, loadCMap));
  }
  if (kind === "zip") {
    const { readDocx } = await import("./docx").catch(notDownloaded);
    return asReading(name, await readDocx(name, bytes));
  }
  return readPicture(name, bytes, kind);
}

/** Reads a file by its content, whatever its name or type. Run it in a worker that can be ended. */
export async function readFile(file: File, loadCMap: LoadCMap): Promise<Reading> {
  const { name } = file;
  const isOversized = file.size > MAX_FILE_BYTES;
  const wanted = isOversized ? file.slice(0, SAMPLE_BYTES) : file;
  const buffer = await wanted.arrayBuffer().catch(() => Promise.reject(unreadable(name)));
  const bytes = new Uint8Array(buffer);
  const sure = sureKind(bytes);
  if (isOversized) {
    // A smaller copy of a video would be refused too.
    const kind = sure ?? (beginsAsText(bytes) ? undefined : likelyKind(bytes));
    throw isRefused(kind) ? unsupported(name, kind) : tooManyBytes(file);
  }
  if (sure) return readKind(name, bytes, sure, loadCMap);

  if (bytes.length > MAX_TEXT_BYTES && beginsAsText(bytes)) throw tooMuchText(name);
  const text = bytes.length > MAX_TEXT_BYTES ? null : decodeText(bytes);
  if (text !== null) return asPlainText(name, text);

  const likely = likelyKind(bytes);
  if (likely) return readKind(name, bytes, likely, loadCMap);
  throw BINARY_NAME.test(name) ? damaged(name) : unknown(name);
}
