import { newId } from "../ids";
import { EMPTY_REPLY } from "../reply";
import { readLocal, writeLocal } from "../storage/local";
import { streamReplies } from "../stream-replies";
import { toExchanges } from "./history";
import { writeRecords } from "./repository";
import { buildRequest, reminderKey } from "./request";
import { newChat, openChat, threadOf, updateChat, useChats } from "./store";
import { pathTo } from "./tree";
import type { Answer, Chat, Question } from "./types";

const SAVE_EVERY_MS = 500;
const MAX_TITLE_LENGTH = 60;

const running = new Map<string, AbortController>();

function setLive(chatId: string, reply: Answer | undefined): void {
  useChats.setState((state) => ({ live: { ...state.live, [chatId]: reply } }));
}

async function answer(question: Question, besideId?: string): Promise<void> {
  const { chatId } = question;
  const chat = useChats.getState().chats[chatId];
  if (!chat || running.has(chatId)) return;
  const controller = new AbortController();
  running.set(chatId, controller);

  const createdAt = Date.now();
  let reply: Answer = {
    ...EMPTY_REPLY,
    id: newId(),
    chatId,
    parentId: question.id,
    createdAt,
    role: "assistant",
    besideId,
  };
  const body = buildRequest(chat, threadOf(useChats.getState(), chatId), question.parentId);
  body.messages.push({ role: "user", content: question.content });
  body.reminder = readLocal<string>(reminderKey(chat));
  writeLocal(reminderKey(chat), undefined);
  const title =
    chat.title ||
    Array.from(question.content.trim().replace(/\s+/g, " ").slice(0, 500)).slice(0, MAX_TITLE_LENGTH).join("");
  setLive(chatId, reply);
  updateChat(chatId, { headId: reply.id, title, updatedAt: createdAt }, [question, reply]);

  // What has arrived must outlive a reload or a crash in the middle of the reply.
  let saved = reply;
  const savePartial = (): void => {
    if (saved === reply) return;
    writeRecords(null, [{ ...reply, requests: saved.requests === reply.requests ? undefined : reply.requests }]);
    saved = reply;
  };
  const saver = setInterval(savePartial, SAVE_EVERY_MS);
  window.addEventListener("pagehide", savePartial);

  const finished = await streamReplies({
    path: "/api/chat",
    body,
    signal: controller.signal,
    replies: [reply],
    onProgress: ([latest = reply]) => {
      reply = latest;
      setLive(chatId, latest);
    },
  });
  clearInterval(saver);
  window.removeEventListener("pagehide", savePartial);
  running.delete(chatId);
  // A turn that never happened has not used up its reminder.
  if (body.reminder && finished[0]?.outcome === "error")
    writeLocal(reminderKey({ ...chat, headId: reply.id }), body.reminder);
  updateChat(chatId, { updatedAt: Date.now() }, finished);
  setLive(chatId, undefined);
}

/** Asks below `parentId`: the chat's head for a new question, or an old question's parent for an edit of it. */
export function ask(chatId: string, parentId: string | null, content: string): Promise<void> {
  return answer({ id: newId(), chatId, parentId, createdAt: Date.now(), role: "user", content });
}

export function retry(question: Question): Promise<void> {
  return answer(question);
}

/** Asks the last question again, and shows the new reply beside the old. */
export async function askAgain(chat: Chat): Promise<void> {
  const last = toExchanges(pathTo(threadOf(useChats.getState(), chat.id), chat.headId)).at(-1);
  if (last) await answer(last.question, last.answer?.content ? last.answer.id : undefined);
}

export function stop(chatId: string): void {
  running.get(chatId)?.abort();
}

/** Leaves a blank chat with the same persona in place of an open one. Returns the way to undo it. */
export function deleteChat({ id, personaId, model }: Chat): () => Promise<void> {
  stop(id);
  updateChat(id, { deletedAt: Date.now() });
  if (useChats.getState().currentId === id) newChat({ personaId, model });
  return () => {
    updateChat(id, { deletedAt: undefined });
    return openChat(id);
  };
}
