import { toExchanges } from "@/lib/chat/history";
import { EMPTY_REPLY } from "@/lib/chat/reply";
import { pathTo } from "@/lib/chat/tree";
import type { Answer, Chat, Question } from "@/lib/chat/types";
import { newId } from "@/lib/text/ids";
import { readLocal, writeLocal } from "../storage/local";
import { streamReplies } from "../stream-replies";
import { isRunning, replaceTask, stopTask } from "../tasks";
import { readRequests, writeRecords } from "./repository";
import { buildRequest, type OneTurn, oneTurnKey } from "./request";
import { forgetOnServer } from "./server-traces";
import { newChat, openChat, threadOf, updateChat, useChats } from "./store";

const SAVE_EVERY_MS = 500;
const MAX_TITLE_LENGTH = 60;

function setLive(chatId: string, reply: Answer | undefined): void {
  useChats.setState((state) => ({ live: { ...state.live, [chatId]: reply } }));
}

/** Streams a turn into `start`, which the chat must already hold. */
async function stream(start: Answer, path: string, body: unknown, signal: AbortSignal): Promise<Answer> {
  const { chatId } = start;
  setLive(chatId, start);

  // What has arrived must outlive a reload or a crash in the middle of the reply.
  let [reply, saved] = [start, start];
  const savePartial = (): void => {
    if (saved === reply) return;
    writeRecords(null, [{ ...reply, requests: saved.requests === reply.requests ? undefined : reply.requests }]);
    saved = reply;
  };
  const saver = setInterval(savePartial, SAVE_EVERY_MS);
  window.addEventListener("pagehide", savePartial);

  const onProgress = ([latest = reply]: readonly Answer[]): void => {
    reply = latest;
    setLive(chatId, latest);
  };
  const [finished = reply] = await streamReplies({
    path,
    body,
    signal,
    replies: [start],
    onProgress,
  });
  clearInterval(saver);
  window.removeEventListener("pagehide", savePartial);
  updateChat(chatId, { updatedAt: Date.now() }, [finished]);
  setLive(chatId, undefined);
  return finished;
}

function titleFrom(question: string): string {
  return Array.from(question.trim().slice(0, 500).replace(/\s+/g, " ")).slice(0, MAX_TITLE_LENGTH).join("");
}

async function answer(question: Question, besideId?: string): Promise<void> {
  const { chatId } = question;
  const chat = useChats.getState().chats[chatId];
  if (!chat || isRunning(chatId)) return;
  const createdAt = Date.now();
  const reply: Answer = {
    ...EMPTY_REPLY,
    id: newId(),
    chatId,
    parentId: question.id,
    createdAt,
    role: "assistant",
    besideId,
  };
  const once = readLocal<OneTurn>(oneTurnKey(chat));
  const body = { ...buildRequest(chat, threadOf(useChats.getState(), chatId), question.parentId), ...once };
  body.messages.push({ role: "user", content: question.content });
  writeLocal(oneTurnKey(chat), undefined);
  updateChat(chatId, { headId: reply.id, title: chat.title || titleFrom(question.content), updatedAt: createdAt }, [
    question,
    reply,
  ]);

  await replaceTask(chatId, async (signal) => {
    const { outcome } = await stream(reply, "/api/chat", body, signal);
    // A turn that never happened has not used up its reminder.
    if (once && outcome === "error") writeLocal(oneTurnKey({ ...chat, headId: reply.id }), once);
  });
}

/** Answers the call that a reply waits on, and lets the reply go on. */
export async function decide(paused: Answer, approval: string, approve: boolean): Promise<void> {
  const requests = await readRequests(paused);
  if (isRunning(paused.chatId)) return;
  const resumed: Answer = { ...paused, requests, outcome: "streaming", error: undefined };
  await replaceTask(paused.chatId, (signal) => stream(resumed, `/api/approvals/${approval}`, { approve }, signal));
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
  stopTask(chatId);
}

/** Leaves a blank chat with the same persona in place of an open one. Returns the way to undo it. */
export function deleteChat({ id, personaId, model }: Chat): () => Promise<void> {
  stop(id);
  updateChat(id, { deletedAt: Date.now() });
  void forgetOnServer(id);
  if (useChats.getState().currentId === id) newChat({ personaId, model });
  return () => {
    updateChat(id, { deletedAt: undefined });
    return openChat(id);
  };
}
