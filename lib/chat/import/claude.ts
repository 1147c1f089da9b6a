import type { TextAttachment } from "@/lib/chat/attachment-types";
import { timeOf } from "./dates";
import type { Leave, SourceChat, SourceMessage, SourceNode } from "./types";
import { distinctKeys, type Fields, fieldsOf, hasText, listOf, paragraphs, rowsOf, textOf } from "./values";

/** What the export writes in `text` in the place of a tool call. */
const UNSUPPORTED = /```\s*This block is not supported on your current device yet\.\s*```/g;
const LANGUAGES = new Map([
  ["text/html", "html"],
  ["image/svg+xml", "svg"],
  ["application/vnd.ant.mermaid", "mermaid"],
  ["application/vnd.ant.react", "jsx"],
]);

/** An artifact is written by a tool call, and is often the whole point of the reply. */
function artifactIn({ name, input }: Fields): string {
  const { content, type, language } = fieldsOf(input);
  const text = name === "artifacts" ? textOf(content) : "";
  if (!text || type === "text/markdown") return text;
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = "`".repeat(longest + 1);
  return `${fence}${/^[\w+#-]+/.exec(textOf(language))?.[0] ?? LANGUAGES.get(textOf(type)) ?? ""}\n${text}\n${fence}`;
}

function readBlocks(row: Fields, leave: Leave): Pick<SourceMessage, "text" | "reasoning"> {
  const [texts, thoughts]: [string[], string[]] = [[textOf(row.content)], []];
  for (const block of rowsOf(row.content)) {
    const text = block.type === "tool_use" ? artifactIn(block) : textOf(block.text);
    if (block.type === "thinking") thoughts.push(textOf(block.thinking));
    else if (block.type === "tool_result" || (block.type === "tool_use" && !text)) leave("tools");
    else if (block.type === "image") leave("pictures");
    else texts.push(text);
    leave("citations", listOf(block.citations).length);
  }
  const reasoning = paragraphs(thoughts);
  const plain = textOf(row.text).replace(UNSUPPORTED, "");
  return { text: paragraphs(texts) || (plain.trim() === reasoning.trim() ? "" : plain), reasoning };
}

function readFiles(row: Fields, leave: Leave): Pick<SourceMessage, "attachments" | "lost"> {
  const attachments: TextAttachment[] = [];
  const lost: string[] = [];
  for (const file of rowsOf(row.attachments)) {
    const [name, text] = [textOf(file.file_name), textOf(file.extracted_content)];
    // A long paste has no name.
    if (hasText(text) && row.sender === "human") attachments.push({ kind: "text", name: name || "paste.txt", text });
    else lost.push(name);
  }
  const listed = new Set(rowsOf(row.attachments).map((file) => textOf(file.file_name)));
  for (const file of rowsOf(row.files)) if (!listed.has(textOf(file.file_name))) lost.push(textOf(file.file_name));
  for (const name of lost) leave(/\.(png|jpe?g|gif|webp|heic)$/i.test(name) ? "pictures" : "files");
  return { attachments, lost };
}

function readMessage(row: Fields, leave: Leave): SourceMessage | undefined {
  if (row.sender !== "human" && row.sender !== "assistant")
    return void leave(row.sender ? "system" : "damagedMessages");
  const role = row.sender === "human" ? "user" : "assistant";
  return { role, time: timeOf(row.created_at), ...readBlocks(row, leave), ...readFiles(row, leave) };
}

export function readClaude(chat: Fields, leave: Leave): SourceChat {
  const distinct = distinctKeys();
  const nodes: SourceNode[] = [];
  const rows = listOf(chat.chat_messages).map(fieldsOf);
  const isTree = rows.some((row) => row.parent_message_uuid);
  for (const row of rows) {
    const message = readMessage(row, leave);
    // A first message names a parent of zeros, or null. Older exports name none, and hold one branch.
    const isRoot = isTree && row.parent_message_uuid === null;
    nodes.push({
      key: distinct(textOf(row.uuid) || `${nodes.length}`),
      parent: textOf(row.parent_message_uuid) || (isRoot ? undefined : nodes.at(-1)?.key),
      message: message && { ...message, model: textOf(row.model) || textOf(chat.model) },
    });
  }
  return {
    app: "Claude",
    key: textOf(chat.uuid),
    title: textOf(chat.name),
    createdAt: timeOf(chat.created_at),
    updatedAt: timeOf(chat.updated_at),
    head: textOf(chat.current_leaf_message_uuid),
    nodes,
  };
}
