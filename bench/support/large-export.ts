import { closeSync, openSync, writeSync } from "node:fs";
import { strToU8, Zip, ZipDeflate } from "fflate";
import { LONG_REPLIES } from "./long-replies";

const REPLY = LONG_REPLIES.mixed(4000);

/** From 2 to 58 messages, with the fields that ChatGPT writes around each. */
function chat(number: number) {
  const time = 1_700_000_000 + number * 3600;
  const key = (at: number): string => `${number}-0000-4000-8000-${String(at).padStart(12, "0")}`;
  const length = 2 + 2 * (number % 29);
  const nodes = Array.from({ length }, (_, at) => ({
    id: key(at),
    parent: at ? key(at - 1) : null,
    children: at + 1 < length ? [key(at + 1)] : [],
    message: {
      id: key(at),
      author: { role: at % 2 ? "assistant" : "user", name: null, metadata: {} },
      create_time: time + at + 0.25,
      content: {
        content_type: "text",
        parts: [at % 2 ? REPLY.slice(0, 200 + ((number * 131 + at * 977) % 3800)) : `Question ${at} of ${number}?`],
      },
      status: "finished_successfully",
      metadata: { model_slug: "gpt-4o", citations: [], content_references: [], request_id: key(at) },
      recipient: "all",
    },
  }));
  const mapping = Object.fromEntries(nodes.map((node) => [node.id, node]));
  return { id: `chat-${number}`, title: `Chat ${number}`, create_time: time, mapping, current_node: key(length - 1) };
}

/** Writes a ZIP whose conversations.json has at least `bytes`. */
export function writeLargeExport(path: string, bytes: number): { chats: number; messages: number } {
  const file = openSync(path, "w");
  const zip = new Zip((_, chunk) => writeSync(file, chunk));
  const entry = new ZipDeflate("conversations.json", { level: 1 });
  zip.add(entry);
  const made = { chats: 0, messages: 0 };
  for (let written = 0; written < bytes; made.chats++) {
    const next = chat(made.chats);
    const text = strToU8((written ? "," : "[") + JSON.stringify(next));
    entry.push(text);
    written += text.length;
    made.messages += Object.keys(next.mapping).length;
  }
  entry.push(strToU8("]"), true);
  zip.end();
  closeSync(file);
  return made;
}
