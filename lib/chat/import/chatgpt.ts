import { timeOf } from "./dates";
import type { Leave, SourceChat, SourceMessage } from "./types";
import { type Fields, fieldsOf, hasText, isFields, listOf, paragraphs, rowsOf, textOf } from "./values";

/** What ChatGPT draws as a source, a name or a widget: private-use brackets, and the visible ones of older chats. */
const MARKER = /\ue200[^\ue200\ue201]*\ue201|【\d+(?::\d+)?†[^【】]*】/g;
const ENTITY_NAME = /^\ue200entity\ue202\["[^"]*", ?"([^"]*)"/;

function withoutMarkers(text: string, metadata: Fields, leave: Leave): string {
  const worded = new Map(rowsOf(metadata.content_references).map((one) => [one.matched_text, textOf(one.alt)]));
  const reworded = text.replace(MARKER, (marker) => {
    const words = worded.get(marker) || ENTITY_NAME.exec(marker)?.[1];
    if (!words) leave("citations");
    return words ?? "";
  });
  return reworded.replace(/[\ue200-\ue206]/g, "");
}

/** Parts are strings, pointers to pictures and to sound, and what was said in that sound. */
function textIn(content: Fields): string {
  const parts = listOf(content.parts).map((part) => textOf(part) || textOf(fieldsOf(part).text));
  return paragraphs([...parts, textOf(content.text)]);
}

function countParts(content: Fields, pattern: RegExp): number {
  return rowsOf(content.parts).filter((part) => pattern.test(textOf(part.content_type))).length;
}

function readMessage(message: Fields, leave: Leave): SourceMessage | undefined {
  const { role } = fieldsOf(message.author);
  const [content, metadata] = [fieldsOf(message.content), fieldsOf(message.metadata)];
  const type = content.content_type;
  const text = textIn(content);
  const pictures = countParts(content, /^image_/);
  leave("pictures", pictures);
  if (role === "tool" || (message.recipient ?? "all") !== "all") return void leave("tools");
  if (type === "thoughts") {
    const thoughts = rowsOf(content.thoughts).flatMap((one) => [textOf(one.summary), textOf(one.content)]);
    return { role: "assistant", text: "", reasoning: paragraphs(thoughts) };
  }
  // Only "Thought for 5 seconds".
  if (type === "reasoning_recap") return undefined;
  const isContext = type === "user_editable_context" || type === "model_editable_context";
  if ((role !== "user" && role !== "assistant") || isContext || metadata.is_visually_hidden_from_conversation) {
    // Nearly every chat opens with a blank system message, which is no loss.
    const said = [text, content.user_instructions, content.user_profile, content.model_set_context];
    return void leave("system", said.map(textOf).some(hasText) ? 1 : 0);
  }
  const time = timeOf(message.create_time);
  leave("files", countParts(content, /audio.*pointer/));
  if (role === "assistant")
    return { role, text: withoutMarkers(text, metadata, leave), time, model: textOf(metadata.model_slug) };
  // A picture is listed among the attachments too.
  const pointers = rowsOf(content.parts).map((part) => textOf(part.asset_pointer).replace(/^.*\/\//, ""));
  const files = rowsOf(metadata.attachments).filter(({ id }) => !id || !pointers.includes(textOf(id)));
  leave("files", files.length);
  return { role, text, time, lost: [...Array(pictures).fill(""), ...files.map(({ name }) => textOf(name))] };
}

export function readChatGpt(chat: Fields, leave: Leave): SourceChat {
  const mapping = Object.entries(fieldsOf(chat.mapping));
  const listedBy = new Map<unknown, string>();
  for (const [key, node] of mapping) for (const child of listOf(fieldsOf(node).children)) listedBy.set(child, key);
  return {
    app: "ChatGPT",
    key: textOf(chat.conversation_id) || textOf(chat.id),
    title: textOf(chat.title),
    createdAt: timeOf(chat.create_time),
    updatedAt: timeOf(chat.update_time),
    head: textOf(chat.current_node),
    splitsReplies: true,
    nodes: mapping.map(([key, node]) => {
      const { parent, message } = fieldsOf(node);
      if (!isFields(node) || (message && !isFields(message))) leave("damagedMessages");
      return {
        key,
        parent: textOf(parent) || listedBy.get(key),
        message: isFields(message) ? readMessage(message, leave) : undefined,
      };
    }),
  };
}
