import type { Message } from "@/lib/chat/types";
import type { ChatWithMessages } from "@/lib/chat/write-archive";
import { textKey } from "@/lib/text/ids";
import { inLocale, type Locale } from "@/lib/text/locale";
import { type Kept, repair } from "./repair";
import type { Leave, SourceChat } from "./types";
import { hasText } from "./values";

export interface Circumstances {
  /** Of the words that stand in for a picture. */
  locale: Locale;
  /** For a chat that has no date at all. */
  fileTime: number;
}

function oneLine(text: string, length: number): string {
  return Array.from(text.trim().slice(0, 500).replace(/\s+/g, " ")).slice(0, length).join("");
}

/** A question that was nothing but a picture or a file names it, or its reply would seem to answer nothing. */
function questionText({ text, lost = [] }: Kept, locale: Locale): string {
  if (hasText(text)) return text;
  return lost.map((name) => `[${name || inLocale(["picture", "图片"], locale)}]`).join(" ");
}

/** The versions of a message are shown by their time, so no two of them may share one. */
function separateSiblings(messages: readonly Message[]): void {
  const latest = new Map<string | null, number>();
  for (const message of messages.toSorted((a, b) => a.createdAt - b.createdAt)) {
    message.createdAt = Math.max(message.createdAt, (latest.get(message.parentId) ?? 0) + 1);
    latest.set(message.parentId, message.createdAt);
  }
}

/** The head has to be a leaf, since nothing on screen would lead to what lies below it. */
function newestLeafFrom(messages: readonly Message[], start: string | null): string | null {
  const parents = new Set(messages.map(({ parentId }) => parentId));
  const below = new Set([start]);
  let newest: Message | undefined;
  for (const message of messages) {
    if (!below.has(message.parentId)) continue;
    below.add(message.id);
    if (!parents.has(message.id) && message.createdAt >= (newest?.createdAt ?? 0)) newest = message;
  }
  return newest?.id ?? start;
}

/** Undefined for a chat with nothing to show. The same source always gives the same ids. */
export function toChat(source: SourceChat, leave: Leave, given: Circumstances): ChatWithMessages | undefined {
  const { kept, head } = repair(source, leave);
  const [first] = kept;
  if (!first) return undefined;
  const chatId = textKey(JSON.stringify([source.app, source.key || [first.key, first.time, first.text]]));
  const idOf = (message?: Kept): string | null => (message ? textKey(`${chatId}:${message.key}`) : null);
  const createdAt = source.createdAt ?? kept.find(({ time }) => time)?.time ?? source.updatedAt ?? given.fileTime;

  const messages = new Map<string, Message>();
  for (const message of kept) {
    const { above, role, attachments } = message;
    message.time ??= above?.time ?? createdAt;
    const node = { id: idOf(message) ?? "", chatId, parentId: idOf(above), createdAt: message.time };
    if (role === "user") {
      const content = questionText(message, given.locale);
      messages.set(node.id, { ...node, role, content, ...(attachments?.length && { attachments }) });
      continue;
    }
    if (above?.role !== "user") {
      // Every reply needs a question. A greeting, or a second reply in a row, gets a blank one that is not drawn.
      const id = textKey(`${chatId} unasked ${node.parentId}`);
      if (!messages.has(id)) messages.set(id, { ...node, id, role: "user", content: "" });
      node.parentId = id;
    }
    const { text: content, reasoning, speaker, model } = message;
    const origin = { speaker: oneLine(speaker || source.app, 100), ...(model && { model: oneLine(model, 100) }) };
    messages.set(node.id, { ...node, role, content, ...(reasoning && { reasoning }), outcome: "done", origin });
  }

  const all = [...messages.values()];
  separateSiblings(all);
  const opening = all.find(({ role, content }) => role === "user" && content)?.content ?? first.text;
  const chat = {
    id: chatId,
    title: oneLine(source.title, 200) || oneLine(opening, 60) || source.app,
    personaId: null,
    headId: newestLeafFrom(all, idOf(head)),
    createdAt,
    updatedAt: source.updatedAt ?? all.reduce((latest, message) => Math.max(latest, message.createdAt), createdAt),
  };
  return { chat, messages: all };
}
