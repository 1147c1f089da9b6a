import { textKey } from "@/lib/text/ids";
import { splitThinking } from "./content";
import { timeOf } from "./dates";
import type { Leave, SourceChat, SourceMessage, SourceNode } from "./types";
import { type Fields, fieldsOf, hasText, listOf, textOf } from "./values";

/** A chat is a file of these: a header, and then one for each message. */
export function isTavernRow(row: Fields): boolean {
  return "mes" in row || "chat_metadata" in row || ("user_name" in row && "character_name" in row);
}

/** `is_system` alone is an ordinary turn that was hidden from the model. Its author still reads it, so it stays. */
function isAside(row: Fields, leave: Leave): boolean {
  const extra = fieldsOf(row.extra);
  if (extra.tool_invocations) leave("tools", listOf(extra.tool_invocations).length);
  else if (extra.type) leave(extra.type === "narrator" ? "narration" : "system");
  else if (row.is_system && /^(SillyTavern )?System$/.test(textOf(row.name))) leave("system");
  else return false;
  return true;
}

function readVersion(row: Fields, text: string, info: Fields): SourceMessage {
  const time = timeOf(info.send_date) ?? timeOf(row.send_date);
  if (row.is_user) return { role: "user", text, time };
  const extra = fieldsOf(info.extra);
  const reply = splitThinking(text);
  const reasoning = textOf(extra.reasoning) || reply.reasoning;
  return {
    role: "assistant",
    text: reply.text,
    reasoning,
    time,
    speaker: textOf(row.name),
    model: textOf(extra.model),
  };
}

/** Every swipe, in order. `mes` holds the one on screen, and is the newer where the two differ. */
function readSwipes(row: Fields, leave: Leave): { versions: SourceMessage[]; shown: SourceMessage } {
  const extra = fieldsOf(row.extra);
  const pictures = listOf(extra.media).length || (extra.image ? 1 : 0);
  const files = [...listOf(extra.files), ...(extra.file ? [extra.file] : [])].map((one) => textOf(fieldsOf(one).name));
  leave("pictures", pictures);
  leave("files", files.length);
  const shown = { ...readVersion(row, textOf(row.mes), row), lost: [...Array(pictures).fill(""), ...files] };
  const infos = listOf(row.swipe_info).map(fieldsOf);
  const swipes = listOf(row.swipes).map(textOf);
  const place = typeof row.swipe_id === "number" ? row.swipe_id : swipes.indexOf(textOf(row.mes));
  const versions = swipes.map((text, at) => (at === place ? shown : readVersion(row, text, infos[at] ?? {})));
  return { versions: versions.includes(shown) ? versions : [...versions, shown], shown };
}

/**
 * Nothing here has an id. A message is known by its text and all that led to it, and a chat by the first thing that
 * its user said, and when. So a renamed file is the same chat, and the file of a branch joins the chat that it left.
 */
export function readSillyTavern(rows: readonly Fields[], fileName: string, leave: Leave): SourceChat {
  const header = rows.find((row) => !("mes" in row)) ?? {};
  const turns = rows.filter((row) => "mes" in row && !isAside(row, leave));
  const nodes = new Map<string, SourceNode>();
  let parent: string | undefined;
  const keyOf = ({ role, text }: SourceMessage): string => textKey(`${parent} ${role} ${text}`);
  for (const row of turns) {
    const { versions, shown } = readSwipes(row, leave);
    for (const message of versions)
      if (message === shown || (hasText(message.text) && !nodes.has(keyOf(message))))
        nodes.set(keyOf(message), { key: keyOf(message), parent, message });
    parent = keyOf(shown);
  }
  const opening = turns.find((row) => row.is_user) ?? turns[0];
  return {
    app: "SillyTavern",
    key: [turns[0]?.name, opening?.send_date, opening?.mes].map(textOf).join("\n"),
    title: textOf(fieldsOf(header.chat_metadata).main_chat) || fileName.replace(/\.jsonl?$/i, ""),
    createdAt: timeOf(header.create_date),
    head: parent,
    nodes: [...nodes.values()],
  };
}
