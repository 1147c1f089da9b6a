import type { ChatMessage } from "@/lib/prompt/messages";
import type { Attachment, TextAttachment } from "./attachment-types";

const GAP = "[…]";
const written = new WeakMap<TextAttachment, string>();

function write({ text, pageStarts = [], excerpt }: TextAttachment): string {
  const pieces: string[] = [];
  let done = 0;
  for (const [start, end] of excerpt?.spans ?? [[0, text.length]]) {
    if (start > done) pieces.push(GAP);
    done = start;
    for (let page = pageStarts.findLastIndex((at) => at <= start) + 1; done < end; page++) {
      const piece = text.slice(done, Math.min(end, pageStarts[page] ?? end));
      if (piece.trim()) pieces.push(page ? `[page ${page}]\n${piece.trim()}` : piece.replace(/\n$/, ""));
      done = Math.max(done, Math.min(end, pageStarts[page] ?? end));
    }
  }
  return [...pieces, ...(done < text.length ? [GAP] : [])].join("\n");
}

/** What the model gets of a file: each page under its number, and a mark wherever something is left out. */
export function sentText(file: TextAttachment): string {
  const text = written.get(file) ?? write(file);
  written.set(file, text);
  return text;
}

export function questionMessage(content: string, attachments: readonly Attachment[] = []): ChatMessage {
  const message: ChatMessage = { role: "user", content };
  for (const one of attachments) {
    if (one.kind === "text") message.files = [...(message.files ?? []), { name: one.name, text: sentText(one) }];
    else if (!one.leftOut)
      message.images = [...(message.images ?? []), { url: one.url, width: one.width, height: one.height }];
  }
  return message;
}

/** Changes the bulk of each attachment: a file's text, and a picture's data. */
export function mapBulk<M extends object>(
  message: M & { attachments?: Attachment[] },
  change: (text: string) => string,
): M {
  const attachments = message.attachments?.map((one) =>
    one.kind === "text" ? { ...one, text: change(one.text) } : { ...one, url: change(one.url) },
  );
  return attachments ? { ...message, attachments } : message;
}
