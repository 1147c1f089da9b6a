import { readChatGpt } from "./chatgpt";
import { readClaude } from "./claude";
import { readNextChat } from "./nextchat";
import { readOpenWebUi } from "./open-webui";
import type { Leave, SourceChat } from "./types";
import { type Fields, fieldsOf, isFields } from "./values";

/** One chat of any app that keeps a chat in one object, told by its shape. Undefined where it is none of them. */
export function readChat(record: Fields, leave: Leave): SourceChat | undefined {
  if (isFields(record.mapping)) return readChatGpt(record, leave);
  if (Array.isArray(record.chat_messages)) return readClaude(record, leave);
  if ("topic" in record && Array.isArray(record.messages)) return readNextChat(record, leave);
  const { history, messages, models } = isFields(record.chat) ? record.chat : record;
  const hasList = Array.isArray(messages) && (isFields(record.chat) || Array.isArray(models));
  return hasList || isFields(fieldsOf(history).messages) ? readOpenWebUi(record, leave) : undefined;
}
