import { api } from "../api";
import { readLocal, writeLocal } from "../storage/local";

const KEY = "chats-to-forget";

const owed = (): string[] => readLocal<string[]>(KEY) ?? [];

/** Has the server delete what its model keeps of deleted chats. What it cannot be told now, it is told next time. */
export async function forgetOnServer(...chatIds: string[]): Promise<void> {
  if (chatIds.length > 0) writeLocal(KEY, [...new Set([...owed(), ...chatIds])]);
  for (const id of owed()) {
    try {
      await api(`/api/prompt-cache/${encodeURIComponent(id)}`, { method: "DELETE" });
    } catch {
      return;
    }
    const rest = owed().filter((other) => other !== id);
    writeLocal(KEY, rest.length > 0 ? rest : undefined);
  }
}
