import { keepPreviousData, type UseQueryResult, useQuery } from "@tanstack/react-query";
import { useMemo } from "react";
import type { RequestEvent } from "@/lib/agent/events";
import type { TurnRequest } from "@/lib/agent/input";
import { questionMessage } from "@/lib/chat/attachments";
import type { Chat, OneTurn } from "@/lib/chat/types";
import { textKey } from "@/lib/text/ids";
import { api } from "../api";
import { useOutgoing } from "../attachments/outgoing";
import { buildRequest, noteRoundLimit, withoutPictureData } from "../chat/request";
import { threadOf, useChats } from "../chat/store";
import { composerKey, oneTurnKey } from "../chat/unsent";
import { useDraft } from "../drafts";
import { withoutBlankQuestion } from "../inspector/size";
import { useLocal } from "../storage/local";
import { useDebounced } from "../use-debounced";

const TYPING_PAUSE_MS = 300;
// Files on disk and the model's settings can change with no word to this page.
const REFRESH_MS = 4000;

/** What the server would send for this request. Pass a memoised object. */
export function usePreview(request: TurnRequest, pauseMs = TYPING_PAUSE_MS): UseQueryResult<RequestEvent> {
  const body = useDebounced(request, pauseMs);
  // A key is hashed on every render, and so on every keystroke; a long history must not be part of it.
  const key = useMemo(() => textKey(JSON.stringify(body)), [body]);
  return useQuery({
    queryKey: ["preview", key],
    queryFn: async ({ signal }) => noteRoundLimit(await api<RequestEvent>("/api/preview", { body, signal })),
    select: withoutBlankQuestion,
    placeholderData: keepPreviousData,
    refetchInterval: REFRESH_MS,
    gcTime: 0,
  });
}

/** The request that pressing Enter in this chat would send. The caller is drawn again on each keystroke. */
export function useNextRequest(chat: Chat): UseQueryResult<RequestEvent> {
  const thread = useChats((state) => threadOf(state, chat.id));
  const [question = ""] = useLocal<string>(composerKey(chat));
  const [once] = useLocal<OneTurn>(oneTurnKey(chat));
  const source = useDraft(chat.personaId)?.source;
  const attachments = useOutgoing((outgoing) => outgoing[composerKey(chat)]);
  const history = useMemo(() => buildRequest(chat, thread, chat.headId, attachments), [chat, thread, attachments]);
  const request = useMemo(
    (): TurnRequest => ({
      ...history,
      source,
      ...once,
      messages: [...history.messages, questionMessage(question, attachments)].map(withoutPictureData),
    }),
    [history, source, once, question, attachments],
  );
  return usePreview(request);
}
