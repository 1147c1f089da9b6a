import { readContent, splitThinking, unquote } from "./content";
import { timeOf } from "./dates";
import type { Leave, SourceChat, SourceMessage, SourceNode } from "./types";
import { distinctKeys, type Fields, fieldsOf, listOf, textOf } from "./values";

const THINKING_MODEL = /reason|think|qwq|\br1\b/i;
/** NextChat appends a failure to the reply, where it may quote the key that was refused. */
const FAILURE = /```json\s*\{\s*"error":[\s\S]*$/;

/** NextChat writes reasoning as a quotation that opens the reply. Only the model's name tells it from a real one. */
function splitQuoted(reply: string, model: string): Pick<SourceMessage, "text" | "reasoning"> {
  const end = reply.startsWith("> ") && THINKING_MODEL.test(model) ? reply.search(/\n\n(?![>\n])/) : -1;
  return end < 0 ? splitThinking(reply) : { text: reply.slice(end + 2), reasoning: unquote(reply.slice(0, end)) };
}

function readMessage(row: Fields, leave: Leave): SourceMessage | undefined {
  const { role } = row;
  if (row.isMcpResponse) return void leave("tools");
  if (role !== "user" && role !== "assistant") return void leave(role ? "system" : "damagedMessages");
  const { text, pictures } = readContent(row.content);
  leave("pictures", pictures);
  leave("tools", listOf(row.tools).length);
  const time = timeOf(row.date);
  if (role === "user") return { role, text, time, lost: Array(pictures).fill("") };
  const reply = row.isError ? text.replace(FAILURE, "").trimEnd() : text;
  if (reply !== text) leave("system");
  const model = textOf(row.model);
  return { role, time, model, ...splitQuoted(reply, model) };
}

/** Takes one session of a backup. */
export function readNextChat(session: Fields, leave: Leave): SourceChat {
  leave("system", listOf(fieldsOf(session.mask).context).length);
  const distinct = distinctKeys();
  const nodes: SourceNode[] = [];
  for (const row of listOf(session.messages).map(fieldsOf)) {
    const key = distinct(textOf(row.id) || `${nodes.length}`);
    nodes.push({ key, parent: nodes.at(-1)?.key, message: readMessage(row, leave) });
  }
  return {
    app: "NextChat",
    key: textOf(session.id),
    title: textOf(session.topic),
    updatedAt: timeOf(session.lastUpdate),
    splitsReplies: true,
    nodes,
  };
}
