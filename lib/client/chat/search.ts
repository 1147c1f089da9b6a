import { repository } from "./repository";
import { useChats } from "./store";

const EXCERPT_LEAD = 16;

function fold(text: string): string {
  return text.toLowerCase();
}

/** The chats that hold the words, each with the place where they stand ("" for a match in the title). */
export async function searchChats(query: string): Promise<Map<string, string>> {
  const wanted = fold(query.trim());
  const { chats, threads } = useChats.getState();
  const found = new Map<string, string>();
  for (const chat of Object.values(chats)) if (fold(chat.title).includes(wanted)) found.set(chat.id, "");
  const unsaved = Object.values(threads).flatMap((thread) => Object.values(thread));
  for (const { chatId, content } of [...unsaved, ...(await repository.messages())]) {
    const at = found.has(chatId) ? -1 : fold(content).indexOf(wanted);
    if (at >= 0)
      found.set(chatId, `${at > EXCERPT_LEAD ? "…" : ""}${content.slice(Math.max(0, at - EXCERPT_LEAD), at + 80)}`);
  }
  return found;
}
