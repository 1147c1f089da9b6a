import type { TextAttachment } from "@/lib/chat/attachment-types";
import { readContent, splitThinking, unquote } from "./content";
import { timeOf } from "./dates";
import type { Leave, SourceChat, SourceMessage, SourceNode } from "./types";
import { distinctKeys, type Fields, fieldsOf, hasText, isFields, listOf, paragraphs, rowsOf, textOf } from "./values";

/** Only the blocks that Open WebUI wrote have a type. A model's own `<details>` stay in the text. */
const BLOCK = /<details\s+type="(reasoning|tool_calls|code_interpreter)"[^<>]*>([\s\S]*?)(?:<\/details>\s*|$)/g;
const ENTITIES: Record<string, string> = { amp: "&", lt: "<", gt: ">", quot: '"', "#x27": "'", "#39": "'" };

function reasoningIn(block: string): string {
  const quoted = block.replace(/^\s*<summary>[^<]*<\/summary>/, "");
  return unquote(quoted.replace(/&(amp|lt|gt|quot|#x27|#39);/g, (_, name: string) => ENTITIES[name] ?? ""));
}

/** `output` repeats what `content` holds, or in newer versions stands in its place. */
function readReply(
  content: string,
  output: readonly Fields[],
  leave: Leave,
): Pick<SourceMessage, "text" | "reasoning"> {
  const thoughts: string[] = [];
  let tools = 0;
  const { text, reasoning } = splitThinking(
    content.replace(BLOCK, (_, type: string, block: string) => {
      if (type === "reasoning") thoughts.push(reasoningIn(block));
      else tools++;
      return "";
    }),
  );
  const said = (wanted: string): string =>
    paragraphs(
      output.flatMap((item) =>
        item.type === wanted ? readContent(item.content).text || readContent(item.summary).text : [],
      ),
    );
  leave("tools", tools || output.filter(({ type }) => /_call$|code_interpreter/.test(textOf(type))).length);
  return {
    text: hasText(text) ? text : said("message"),
    reasoning: paragraphs([...thoughts, reasoning]) || said("reasoning"),
  };
}

function readMessage(row: Fields, leave: Leave): SourceMessage | undefined {
  const { role } = row;
  if (role !== "user" && role !== "assistant")
    return void leave(role === "tool" ? "tools" : role ? "system" : "damagedMessages");
  const { text, pictures } = readContent(row.content);
  leave("pictures", pictures);
  const attachments: TextAttachment[] = [];
  const lost: string[] = Array(pictures).fill("");
  for (const file of rowsOf(row.files)) {
    const name = textOf(file.name);
    const read = textOf(fieldsOf(fieldsOf(file.file).data).content);
    if (role === "user" && hasText(read)) attachments.push({ kind: "text", name: name || "file.txt", text: read });
    else {
      leave(file.type === "image" || textOf(file.content_type).startsWith("image/") ? "pictures" : "files");
      lost.push(name);
    }
  }
  const time = timeOf(row.timestamp);
  if (role === "user") return { role, text, time, attachments, lost };
  leave("citations", listOf(row.sources).length);
  return { role, time, model: textOf(row.model), ...readReply(text, rowsOf(row.output), leave) };
}

function readNodes(chat: Fields, leave: Leave): SourceNode[] {
  const tree = Object.entries(fieldsOf(fieldsOf(chat.history).messages));
  const nodes = tree.map(([key, row]): SourceNode => {
    return { key, parent: textOf(fieldsOf(row).parentId) || undefined, message: readMessage(fieldsOf(row), leave) };
  });
  if (nodes.length > 0) return nodes;
  const distinct = distinctKeys();
  for (const row of listOf(chat.messages).map(fieldsOf)) {
    const key = distinct(textOf(row.id) || `${nodes.length}`);
    nodes.push({ key, parent: nodes.at(-1)?.key, message: readMessage(row, leave) });
  }
  return nodes;
}

/** Takes a chat, or the wrapper around one. */
export function readOpenWebUi(wrapper: Fields, leave: Leave): SourceChat {
  const chat = isFields(wrapper.chat) ? wrapper.chat : wrapper;
  if (hasText(textOf(fieldsOf(chat.params).system) || textOf(chat.system))) leave("system");
  return {
    app: "Open WebUI",
    key: textOf(wrapper.id) || textOf(chat.id),
    title: textOf(wrapper.title) || textOf(chat.title),
    createdAt: timeOf(wrapper.created_at) ?? timeOf(chat.timestamp),
    updatedAt: timeOf(wrapper.updated_at),
    head: textOf(fieldsOf(chat.history).currentId),
    nodes: readNodes(chat, leave),
  };
}
