// The legacy build also runs on phones that are a few years old. With its worker's half loaded here, it starts none.
import "pdfjs-dist/legacy/build/pdf.worker.mjs";
import { getDocument, type PDFDocumentProxy, type PDFPageProxy } from "pdfjs-dist/legacy/build/pdf.mjs";
import type { TextContent } from "pdfjs-dist/types/src/display/api";
import { AppError } from "@/lib/errors";
import { MAX_CHARACTERS, MAX_PAGES } from "./limits";
import { capMemory } from "./memory-cap";
import { DownloadFailed, type Extracted, type LoadCMap } from "./messages";
import { joinPages } from "./pdf-pages";
import { type Piece, pageText } from "./pdf-text";
import { damaged, locked, tooManyPages, tooMuchText, unpacksTooLarge } from "./refusals";

/** Null where they come to more than `room` characters. They are counted as they arrive, since one page may. */
async function piecesOf(page: PDFPageProxy, room: number): Promise<Piece[] | null> {
  const reader: ReadableStreamDefaultReader<TextContent> = page.streamTextContent().getReader();
  const pieces: Piece[] = [];
  for (let length = 0; length <= room; ) {
    const { value } = await reader.read();
    if (!value) return pieces;
    for (const item of value.items) {
      if (!("str" in item)) continue;
      pieces.push(item);
      length += item.str.trim().length;
    }
  }
  return null;
}

/** What was typed into a form is no part of its page's text. A line for each field, by the page's index. */
async function filledFields(pdf: PDFDocumentProxy): Promise<Map<number, string[]>> {
  const lines = new Map<number, string[]>();
  for (const [name, widgets] of Object.entries((await pdf.getFieldObjects().catch(() => null)) ?? {})) {
    const { value, page = 0 } = (widgets as { value?: unknown; page?: number }[]).find((one) => one.value) ?? {};
    const index = Math.max(0, page);
    if (value && value !== "Off") lines.set(index, [...(lines.get(index) ?? []), `${name}: ${value}`]);
  }
  return lines;
}

async function readPages(name: string, pdf: PDFDocumentProxy): Promise<(string | null)[]> {
  if (pdf.numPages > MAX_PAGES) throw tooManyPages(name, pdf.numPages);
  const fields = await filledFields(pdf);
  const pages: (string | null)[] = [];
  for (let index = 0, room = MAX_CHARACTERS; index < pdf.numPages; index++) {
    const pieces = await pdf.getPage(index + 1).then(
      (page) => piecesOf(page, room).catch(() => undefined),
      () => undefined,
    );
    if (pieces === null) throw tooMuchText(name);
    const text = pieces ? [pageText(pieces), fields.get(index)?.join("\n")].filter(Boolean).join("\n\n") : null;
    room -= text?.length ?? 0;
    pages.push(text);
  }
  return pages;
}

export async function readPdf(name: string, data: Uint8Array, loadCMap: LoadCMap): Promise<Extracted> {
  // pdf.js reads on past a font or a stream that fails, and would give a text with silent holes.
  let stop: (error: Error) => void;
  const stopped = new Promise<never>((_, reject) => {
    stop = reject;
  });
  class CMapReaderFactory {
    async fetch(cMap: { name: string }) {
      const cMapData = await loadCMap(cMap.name).catch(() => stop(new DownloadFailed()));
      return { cMapData, isCompressed: true };
    }
  }
  const task = getDocument({
    data,
    CMapReaderFactory,
    useWorkerFetch: false,
    useWasm: false,
    isEvalSupported: false,
    disableFontFace: true,
    useSystemFonts: true,
    verbosity: 0,
  });
  const uncap = capMemory((limit) => stop(unpacksTooLarge(name, limit)));
  try {
    return joinPages(name, await Promise.race([stopped, task.promise.then((pdf) => readPages(name, pdf))]));
  } catch (error) {
    if (error instanceof AppError || error instanceof DownloadFailed) throw error;
    throw error instanceof Error && error.name === "PasswordException" ? locked(name) : damaged(name, error);
  } finally {
    await task.destroy().finally(uncap);
  }
}
