import { AppError } from "@/lib/errors";
import type { Bilingual } from "@/lib/text/locale";
import { MAX_CHARACTERS, MAX_FILE_BYTES, MAX_PAGES, MAX_PIXELS, MAX_SECONDS, MEGABYTE } from "./limits";

const figure = (count: number): string => count.toLocaleString("en-US");
const SPLIT: Bilingual = ["Split it, and attach the part that you need.", "请拆分后只添加需要的部分。"];

function tooLarge([english, chinese]: Bilingual, wayOut = SPLIT): AppError {
  return new AppError("too_large", 413, [`${english} ${wayOut[0]}`, chinese + wayOut[1]]);
}

export function tooManyBytes({ name, size }: File): AppError {
  const [megabytes, limit] = [figure(Math.ceil((size / MEGABYTE) * 10) / 10), MAX_FILE_BYTES / MEGABYTE];
  return tooLarge(
    [
      `“${name}” is ${megabytes} MB, and the limit is ${limit} MB.`,
      `“${name}”有 ${megabytes} MB，上限是 ${limit} MB。`,
    ],
    ["Attach a smaller copy, or the part that you need.", "请添加较小的副本，或只添加需要的部分。"],
  );
}

export function tooMuchText(name: string): AppError {
  return tooLarge([
    `“${name}” has more text than the limit of ${figure(MAX_CHARACTERS)} characters.`,
    `“${name}”的文字超过了 ${figure(MAX_CHARACTERS)} 个字符的上限。`,
  ]);
}

export function tooManyPages(name: string, pages: number): AppError {
  return tooLarge([
    `“${name}” has ${figure(pages)} pages, and the limit is ${figure(MAX_PAGES)}.`,
    `“${name}”有 ${figure(pages)} 页，上限是 ${figure(MAX_PAGES)} 页。`,
  ]);
}

export function unpacksTooLarge(name: string, bytes: number): AppError {
  return tooLarge([
    `“${name}” unpacks to more than the limit of ${figure(bytes / MEGABYTE)} MB.`,
    `“${name}”解压后超过了 ${figure(bytes / MEGABYTE)} MB 的上限。`,
  ]);
}

export function tooManyTags(name: string, limit: number): AppError {
  return tooLarge([
    `“${name}” has more formatting than the limit of ${figure(limit)} XML tags.`,
    `“${name}”的格式过多，超过了 ${figure(limit)} 个 XML 标签的上限。`,
  ]);
}

export function tooManyPixels(name: string, width: number, height: number): AppError {
  const size = `${figure(width)} × ${figure(height)}`;
  return tooLarge(
    [
      `“${name}” is ${size} pixels, and the limit is ${MAX_PIXELS / 1e6} megapixels.`,
      `“${name}”有 ${size} 像素，上限是 ${MAX_PIXELS / 1e4} 万像素。`,
    ],
    ["Crop it or scale it down first.", "请先裁剪或缩小。"],
  );
}

export function tooSlow(name: string): AppError {
  return tooLarge([
    `Reading “${name}” took longer than the limit of ${MAX_SECONDS} s.`,
    `读取“${name}”超过了 ${MAX_SECONDS} 秒的上限。`,
  ]);
}

export function empty(name: string): AppError {
  return new AppError("file_no_text", 422, [
    `“${name}” is empty. Check that it was saved, then attach it again.`,
    `“${name}”是空的。请确认它已保存，然后重新添加。`,
  ]);
}

export function scanned(name: string): AppError {
  return new AppError("file_no_text", 422, [
    `“${name}” has no text to read: it is a scan, or holds only pictures. Run it through text recognition (OCR), or attach screenshots of it.`,
    `“${name}”没有可读取的文字：它是扫描件，或只包含图片。请先做文字识别（OCR），或改为添加截图。`,
  ]);
}

export function garbled(name: string): AppError {
  return new AppError("file_no_text", 422, [
    `The fonts of “${name}” do not say which letters they draw, so its text comes out garbled. Run it through text recognition (OCR), or attach screenshots of it.`,
    `“${name}”的字体没有记录对应的文字，读出来是乱码。请先做文字识别（OCR），或改为添加截图。`,
  ]);
}

export function locked(name: string): AppError {
  return new AppError("file_locked", 422, [
    `“${name}” is locked with a password. Open it, save a copy without the password, and attach that.`,
    `“${name}”有密码保护。请打开它，另存一份不带密码的副本，再添加副本。`,
  ]);
}

export function damaged(name: string, cause?: unknown): AppError {
  const text: Bilingual = [
    `“${name}” is damaged or incomplete. Download or save it again, and attach the new copy.`,
    `“${name}”已损坏或不完整。请重新下载或保存，再添加新的副本。`,
  ];
  return new AppError("file_damaged", 422, text, { cause });
}

/** A browser hands over a dropped folder as a file, which then fails as one that is gone does. */
export function unreadable(name: string): AppError {
  return new AppError("file_unreadable", 422, [
    `“${name}” is a folder, or a file that was moved or changed just now. Attach the files inside it, or choose the file again.`,
    `“${name}”是文件夹，或是刚被移动、修改过的文件。请添加其中的文件，或重新选择该文件。`,
  ]);
}

export function readerFailed(name: string, reason: string): AppError {
  return new AppError("internal", 500, [
    `This browser could not read “${name}” (${reason}). Update it or try another, or paste the text.`,
    `此浏览器无法读取“${name}”（${reason}）。请更新或更换浏览器，或直接粘贴文字。`,
  ]);
}
