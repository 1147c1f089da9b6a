import { readFileSync } from "node:fs";
import { join } from "node:path";
import { deflateSync } from "node:zlib";

export const attachedFixture = (name: string): Buffer<ArrayBuffer> =>
  readFileSync(join(import.meta.dirname, "fixtures", "attachments", name));

/** A bare PDF of `pages` pages that all draw `content`, for the sizes and faults that no real program writes. */
export function makePdf(content: string | Buffer, pages = 1, spoil = (stream: Buffer) => stream): Buffer<ArrayBuffer> {
  const stream = spoil(deflateSync(content, { level: 1 })).toString("latin1");
  const font = "<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>";
  const kids = Array.from({ length: pages }, (_, at) => `${at + 4} 0 R`);
  const objects = [
    "<</Type/Catalog/Pages 2 0 R>>",
    `<</Type/Pages/Count ${pages}/Kids[${kids.join(" ")}]/MediaBox[0 0 600 800]/Resources${font}>>`,
    `<</Filter/FlateDecode/Length ${stream.length}>>stream\n${stream}\nendstream`,
    ...kids.map(() => "<</Type/Page/Parent 2 0 R/Contents 3 0 R>>"),
  ];
  let pdf = "%PDF-1.4\n";
  let table = `xref\n0 ${objects.length + 1}\n0000000000 65535 f \n`;
  for (const [at, object] of objects.entries()) {
    table += `${String(pdf.length).padStart(10, "0")} 00000 n \n`;
    pdf += `${at + 1} 0 obj\n${object}\nendobj\n`;
  }
  const trailer = `trailer\n<</Size ${objects.length + 1}/Root 1 0 R>>\nstartxref\n${pdf.length}\n%%EOF\n`;
  return Buffer.from(pdf + table + trailer, "latin1");
}

/** Its one page unpacks to 130 MB. */
export const makeSwollenPdf = (): Buffer<ArrayBuffer> => makePdf(Buffer.alloc(130 * 1024 * 1024, " "));
