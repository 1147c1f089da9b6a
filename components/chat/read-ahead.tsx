import { useEffect } from "react";
import type { Chat } from "@/lib/chat/types";
import { api } from "@/lib/client/api";
import { buildRequest, withoutPictureData } from "@/lib/client/chat/request";
import { threadOf, useChats } from "@/lib/client/chat/store";
import { composerKey } from "@/lib/client/chat/unsent";
import { useDraft } from "@/lib/client/drafts";
import { useModel } from "@/lib/client/queries/models";
import { useLocal } from "@/lib/client/storage/local";
import { useDebounced } from "@/lib/client/use-debounced";

const EDITING_PAUSE_MS = 1500;

/** Has the embedded model read the persona and the chat so far, while the next question is being typed. */
export function ReadAhead({ chat, busy }: { chat: Chat; busy: boolean }): null {
  const [question] = useLocal<string>(composerKey(chat));
  const usual = useModel().data?.provider;
  const source = useDebounced(useDraft(chat.personaId)?.source, EDITING_PAUSE_MS);
  const isWanted = Boolean(question) && !busy && (chat.model?.provider ?? usual) === "embedded";
  useEffect(() => {
    if (!isWanted) return;
    const request = buildRequest(chat, threadOf(useChats.getState(), chat.id), chat.headId);
    const body = {
      ...request,
      source,
      messages: [...request.messages.map(withoutPictureData), { role: "user", content: "?" }],
    };
    const left = new AbortController();
    // Whatever fails here fails again, and is shown, when the question is sent.
    api("/api/read-ahead", { body, signal: left.signal }).catch(() => {});
    return () => left.abort();
  }, [isWanted, chat, source]);
  return null;
}
