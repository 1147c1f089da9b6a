import { api, toWireError } from "../api";
import { eraseFolder } from "../queries/chat-files";
import { readLocal, writeLocal } from "../storage/local";

/** What the server cannot be told now is kept under `key`, and it is told next time. */
async function tellServer(key: string, chatIds: string[], tell: (id: string) => Promise<unknown>): Promise<void> {
  const owed = (): string[] => readLocal<string[]>(key) ?? [];
  if (chatIds.length > 0) writeLocal(key, [...new Set([...owed(), ...chatIds])]);
  for (const id of owed()) {
    try {
      await tell(id);
    } catch (error) {
      // A student's chats have no folders.
      if (toWireError(error).code !== "forbidden") return;
    }
    const rest = owed().filter((other) => other !== id);
    writeLocal(key, rest.length > 0 ? rest : undefined);
  }
}

/** Has the server delete what its model keeps of deleted chats. */
export function forgetOnServer(...chatIds: string[]): Promise<void> {
  return tellServer("chats-to-forget", chatIds, (id) =>
    api(`/api/prompt-cache/${encodeURIComponent(id)}`, { method: "DELETE" }),
  );
}

/** Has the server delete the files of chats that are gone for good. */
export function eraseOnServer(...chatIds: string[]): Promise<void> {
  return tellServer("folders-to-erase", chatIds, eraseFolder);
}
