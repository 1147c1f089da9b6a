import { useEffect, useState } from "react";
import type { Exchange } from "@/lib/chat/history";
import { type Found, useFound } from "@/lib/client/chat/found";

// A long chat opens as fast as a short one, because only its end is drawn at first, or the rounds around a match.
const PAGE_ROUNDS = 20;

interface ShownRounds {
  first: number;
  end: number;
  /** Set once its message is among them. */
  match?: Found;
  showEarlier(): void;
  showLater(): void;
}

export function useShownRounds(chatId: string, exchanges: readonly Exchange[], busy: boolean): ShownRounds {
  const found = useFound((state) => (state.found?.chatId === chatId && !busy ? state.found : undefined));
  const holdsMatch = ({ question, answer }: Exchange) =>
    question.id === found?.messageId || answer?.id === found?.messageId;
  const at = found ? exchanges.findIndex(holdsMatch) : -1;
  const match = at < 0 ? undefined : found;
  const [ofEnd, setOfEnd] = useState(exchanges.length - PAGE_ROUNDS);
  const [widened, setWidened] = useState<{ match: Found; first: number; end: number }>();
  // A new question, or leaving the chat, ends the visit to the match.
  useEffect(
    () => () => useFound.setState((state) => (state.found?.chatId === chatId ? { found: undefined } : state)),
    [chatId, busy],
  );

  const lastPage = exchanges.length - PAGE_ROUNDS;
  const around = match && (widened?.match === match ? widened : { match, first: at - 2, end: at + PAGE_ROUNDS });
  const first = Math.max(0, Math.min(around?.first ?? ofEnd, lastPage));
  return {
    first,
    end: around?.end ?? exchanges.length,
    match,
    showEarlier: () => (around ? setWidened({ ...around, first: first - PAGE_ROUNDS }) : setOfEnd(first - PAGE_ROUNDS)),
    showLater: () => around && setWidened({ ...around, end: around.end + PAGE_ROUNDS }),
  };
}
