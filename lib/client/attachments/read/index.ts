import type { Attachment } from "@/lib/chat/attachment-types";
import { AppError } from "@/lib/errors";
import { decodeText } from "@/lib/text/decode";
import type { Bilingual } from "@/lib/text/locale";

export async function readAttachment(
  file: File,
  signal: AbortSignal,
): Promise<{ attachment: Attachment; note?: Bilingual }> {
  const text = decodeText(new Uint8Array(await file.arrayBuffer()));
  signal.throwIfAborted();
  if (text !== null) return { attachment: { kind: "text", name: file.name, text } };
  throw new AppError("not_text", 422, [`"${file.name}" is not text.`, `“${file.name}”不是文本。`]);
}
