import { AppError } from "@/lib/errors";
import type { Bilingual } from "@/lib/text/locale";
import { holds } from "./kinds";
import { locked } from "./refusals";

const AS_DOCX: Bilingual = ["Save it as DOCX or PDF, and attach that.", "请另存为 DOCX 或 PDF 后再添加。"];
const AS_PDF: Bilingual = ["Export it as a PDF, and attach that.", "请导出为 PDF 后再添加。"];
const TRANSCRIPT: Bilingual = ["Attach a transcript instead.", "请改为添加文字稿。"];
const KINDS_READ: Bilingual = [
  "Attach text or code, a PDF, a DOCX or a picture.",
  "请添加文本或代码、PDF、DOCX 或图片。",
];

/** What the file is, and the way out. */
const KINDS = {
  doc: [["an old Word document (.doc)", "旧版 Word 文档（.doc）"], AS_DOCX],
  rtf: [["an RTF document", " RTF 文档"], AS_DOCX],
  odt: [["an OpenDocument text", " OpenDocument 文档"], AS_DOCX],
  wrapped: [
    ["a web page wrapped as a DOCX", "包装成 DOCX 的网页"],
    ["Open it in Word and save it again, or export it as a PDF.", "请用 Word 打开后重新保存，或导出为 PDF。"],
  ],
  spreadsheet: [
    ["a spreadsheet", "电子表格"],
    ["Save the sheet as CSV, and attach that.", "请把工作表另存为 CSV 后再添加。"],
  ],
  slides: [["a presentation", "演示文稿"], AS_PDF],
  iwork: [["a Pages, Numbers or Keynote file", " Pages、Numbers 或 Keynote 文件"], AS_PDF],
  book: [["an EPUB book", " EPUB 电子书"], AS_PDF],
  archive: [
    ["an archive", "压缩包"],
    [
      "Unpack it, and attach the files inside. Another app's chats go through Import chats, in the sidebar.",
      "请解压后添加其中的文件。其他应用导出的对话请用侧栏的“导入对话”。",
    ],
  ],
  audio: [["a sound recording", "音频"], TRANSCRIPT],
  video: [
    ["a video", "视频"],
    ["Attach a transcript or screenshots instead.", "请改为添加文字稿或截图。"],
  ],
  program: [
    ["a program", "可执行程序"],
    ["Attach its source code instead.", "请改为添加源代码。"],
  ],
} satisfies Record<string, [Bilingual, Bilingual]>;

export type Unsupported = keyof typeof KINDS;

export function unsupported(name: string, kind: Unsupported): AppError {
  const [what, wayOut] = KINDS[kind];
  return new AppError("file_unsupported", 415, [
    `“${name}” is ${what[0]}, which Soulscope cannot read. ${wayOut[0]}`,
    `“${name}”是${what[1]}，Soulscope 无法读取。${wayOut[1]}`,
  ]);
}

export function unknown(name: string): AppError {
  return new AppError("file_unsupported", 415, [
    `“${name}” is not a kind of file that Soulscope knows. ${KINDS_READ[0]} If it is text, save it as UTF-8.`,
    `Soulscope 不认识“${name}”这种文件。${KINDS_READ[1]}如果它是文本，请另存为 UTF-8。`,
  ]);
}

export function undecodable(name: string, format: string): AppError {
  return new AppError("file_unsupported", 415, [
    `“${name}” is a picture in the ${format} format, which this browser cannot open. Export it as JPEG or PNG, or attach a screenshot of it.`,
    `“${name}”是 ${format} 格式的图片，此浏览器无法打开。请导出为 JPEG 或 PNG，或改为添加截图。`,
  ]);
}

/** Office's old container, which also wraps any new file that has a password. It names its parts in UTF-16. */
export function oleRefusal(name: string, bytes: Uint8Array): AppError {
  const has = (part: string): boolean => holds(bytes, `${[...part].join("\0")}\0\0\0`);
  if (has("EncryptedPackage")) return locked(name);
  if (has("PowerPoint Document")) return unsupported(name, "slides");
  if (has("WordDocument")) return unsupported(name, "doc");
  return has("Workbook") ? unsupported(name, "spreadsheet") : unknown(name);
}
