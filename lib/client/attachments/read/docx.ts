import { strFromU8, strToU8, zipSync } from "fflate";
import mammoth from "mammoth";
import type { Bilingual } from "@/lib/text/locale";
import { unpackDocx } from "./docx-package";
import { documentText, type WordDocument } from "./docx-text";
import { holds } from "./kinds";
import type { Extracted } from "./messages";
import { damaged, empty, scanned } from "./refusals";
import { unsupported } from "./unsupported";

/** What has no place in the text, by a sign of it in the document's XML. */
const LEFT_OUT: [signs: string[], what: Bilingual][] = [
  [
    ["<pic:pic", "<v:imagedata"],
    ["pictures", "图片"],
  ],
  [
    ["<c:chart", "<dgm:relIds"],
    ["charts", "图表"],
  ],
  [["<m:oMath"], ["equations", "公式"]],
  [["<w:commentReference"], ["comments", "批注"]],
  [["<w:altChunk"], ["embedded documents", "嵌入的文档"]],
];

/** mammoth skips an equation, which would leave a sentence with a hole that nobody sees. */
function withEquationsMarked(xml: Uint8Array<ArrayBuffer>): Uint8Array<ArrayBuffer> {
  if (!holds(xml, "<m:oMath")) return xml;
  return strToU8(strFromU8(xml).replace(/<(m:oMath(?:Para)?)[ >].*?<\/\1>/gs, "<w:r><w:t>[equation]</w:t></w:r>"));
}

/** Takes mammoth's tree of the document, and leaves it nothing to make HTML of: a worker cannot parse that. */
async function parse(zip: Uint8Array<ArrayBuffer>): Promise<WordDocument> {
  let tree: WordDocument | undefined;
  function transformDocument(document: WordDocument): WordDocument {
    tree = document;
    return { ...document, children: [] };
  }
  // Its build for browsers reads the first, and the one for Node the second.
  const input = { arrayBuffer: zip.buffer, buffer: zip };
  await mammoth.convertToHtml(input, { transformDocument });
  if (!tree) throw new Error("mammoth gave no document.");
  return tree;
}

export async function readDocx(name: string, bytes: Uint8Array): Promise<Extracted> {
  const parts = unpackDocx(name, bytes);
  const has = (part: string, sign: string): boolean =>
    Object.entries(parts).some(([path, xml]) => path.startsWith(`word/${part}`) && holds(xml, sign));
  const marked = Object.fromEntries(Object.entries(parts).map(([path, xml]) => [path, withEquationsMarked(xml)]));
  // Packed anew, so that mammoth unpacks nothing that was not measured.
  const text = await parse(zipSync(marked, { level: 0 }))
    .then((document) => documentText(document, has("numbering", "<w:startOverride")))
    .catch((cause: unknown) => Promise.reject(damaged(name, cause)));

  const leftOut = LEFT_OUT.flatMap(([signs, what]) => (signs.some((sign) => has("document", sign)) ? [what] : []));
  if (!text.replaceAll("[picture]", "").trim()) {
    if (has("document", "<w:altChunk")) throw unsupported(name, "wrapped");
    throw leftOut.length > 0 ? scanned(name) : empty(name);
  }
  if (leftOut.length === 0) return { text };
  const english = new Intl.ListFormat("en-GB").format(leftOut.map(([word]) => word));
  const chinese = leftOut.map(([, word]) => word).join("、");
  return { text, note: [`Its ${english} were not read.`, `其中的${chinese}没有被读取。`] };
}
