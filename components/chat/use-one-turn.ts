import type { Chat, OneTurn } from "@/lib/chat/types";
import { oneTurnKey } from "@/lib/client/chat/unsent";
import { useLocal } from "@/lib/client/storage/local";

export function useOneTurn(chat: Chat): [OneTurn & { tool?: string }, (change: OneTurn) => void] {
  const [once, store] = useLocal<OneTurn>(oneTurnKey(chat));
  const tool = typeof once?.tool_choice === "object" ? once.tool_choice.function.name : undefined;
  const change = (part: OneTurn): void => {
    const next = { ...once, ...part };
    store(next.reminder || next.tool_choice ? next : undefined);
  };
  return [{ ...once, tool }, change];
}
