import type { Attachment } from "@/lib/chat/attachment-types";
import { questionMessage } from "@/lib/chat/attachments";
import { fellThrough, toExchanges } from "@/lib/chat/history";
import { pathTo } from "@/lib/chat/tree";
import type { Answer, Chat, OneTurn, Question } from "@/lib/chat/types";
import { newId } from "@/lib/text/ids";
import { offline } from "../api";
import { readLocal, writeLocal } from "../storage/local";
import type { Stream } from "../stream-replies";
import { runTask } from "../tasks";
import { buildRequest } from "./request";
import { publish, threadOf, updateChat, useChats } from "./store";
import { oneTurnKey } from "./unsent";

// A chat's turn is the task whose key is the chat's id, so of all the tabs one writes in it at a time.

const SAVE_EVERY_MS = 500;
const LEAVING = ["beforeunload", "pagehide"];
const MAX_TITLE_LENGTH = 60;

const threadNow = (chatId: string) => threadOf(useChats.getState(), chatId);

function setLive(chatId: string, reply: Answer | undefined): void {
  useChats.setState((state) => ({ live: { ...state.live, [chatId]: reply } }));
}

/** Streams a turn into `start`, which the chat must already hold. */
export async function stream(start: Answer, source: Stream): Promise<Answer> {
  const { chatId } = start;
  setLive(chatId, start);
  // A page has no use for these before its first question. They are fetched side by side.
  const [late] = await Promise.all([import("../stream-replies"), import("eventsource-parser")]).catch(() => []);
  if (!late) return { ...start, outcome: start.steps ? "cut" : "error", error: offline().wire };

  // What has arrived must outlive a reload or a crash in the middle of the reply.
  let [reply, saved] = [start, start];
  const savePartial = (): void => {
    if (saved === reply) return;
    const requests = saved.requests === reply.requests ? undefined : reply.requests;
    // Dated back, so that it cannot tie with the finished reply.
    publish(chatId, undefined, [{ ...reply, requests, changedAt: Date.now() - 1 }]);
    saved = reply;
  };
  const saver = setInterval(savePartial, SAVE_EVERY_MS);
  for (const leaving of LEAVING) window.addEventListener(leaving, savePartial);

  const onProgress = ([latest = reply]: readonly Answer[]): void => {
    reply = latest;
    // A write that starts as the page goes may not finish, so the first words do not wait for the timer.
    if (latest.content && !saved.content) savePartial();
    setLive(chatId, latest);
  };
  const [finished = reply] = await late.streamReplies({ ...source, replies: [start], onProgress });
  clearInterval(saver);
  for (const leaving of LEAVING) window.removeEventListener(leaving, savePartial);
  return finished;
}

export function finish(reply: Answer, now?: number): void {
  updateChat(reply.chatId, { updatedAt: Date.now() }, [reply], now);
  setLive(reply.chatId, undefined);
}

function titleFrom(question: string): string {
  return Array.from(question.trim().slice(0, 500).replace(/\s+/g, " ")).slice(0, MAX_TITLE_LENGTH).join("");
}

/** `once` is what went with the question the last time. What is set in the composer now takes its place. */
function answer(question: Question, { once: earlier, besideId }: Pick<Answer, "once" | "besideId">): Promise<void> {
  const { chatId } = question;
  return runTask(chatId, async (signal) => {
    const chat = useChats.getState().chats[chatId];
    if (!chat) return;
    const set = readLocal<OneTurn>(oneTurnKey(chat));
    const once = set ?? earlier;
    const createdAt = Date.now();
    const reply: Answer = {
      content: "",
      outcome: "streaming",
      id: newId(),
      chatId,
      parentId: question.id,
      createdAt,
      role: "assistant",
      besideId,
      once,
    };
    const body = { ...buildRequest(chat, threadNow(chatId), question.parentId, question.attachments), ...once };
    body.messages.push(questionMessage(question.content, question.attachments));
    writeLocal(oneTurnKey(chat), undefined);
    const title = chat.title || titleFrom(question.content.trim() || (question.attachments?.[0]?.name ?? ""));
    updateChat(chatId, { headId: reply.id, title, updatedAt: createdAt }, [question, reply]);

    const finished = await stream(reply, { path: "/api/chat", body, signal });
    finish(finished);
    // A turn that never happened has not used up its reminder.
    const key = oneTurnKey({ ...chat, headId: reply.id });
    if (set && finished.outcome === "error" && !readLocal(key)) writeLocal(key, set);
  });
}

const newQuestion = (
  chatId: string,
  parentId: string | null,
  content: string,
  attachments?: Attachment[],
): Question => ({
  id: newId(),
  chatId,
  parentId,
  createdAt: Date.now(),
  role: "user",
  content,
  ...(attachments?.length ? { attachments } : {}),
});

/** Asks below `parentId`, which is the chat's head. */
export function ask(
  chatId: string,
  parentId: string | null,
  content: string,
  attachments?: Attachment[],
): Promise<void> {
  return answer(newQuestion(chatId, parentId, content, attachments), {});
}

/** Asks an edited question, as a branch beside the old one. */
export function resend(
  { chatId, parentId }: Question,
  content: string,
  old?: Answer,
  attachments?: Attachment[],
): Promise<void> {
  return answer(newQuestion(chatId, parentId, content, attachments), { once: old?.once });
}

/** In place of a reply that fell through, the new one stands beside the same earlier reply. */
export function retry(question: Question, old: Answer): Promise<void> {
  return answer(question, { once: old.once, besideId: fellThrough(old) ? old.besideId : undefined });
}

/** Asks the last question again, and shows the new reply beside the old. */
export async function askAgain(chat: Chat): Promise<void> {
  const { question, answer: old } = toExchanges(pathTo(threadNow(chat.id), chat.headId)).at(-1) ?? {};
  if (question && old?.besideId && fellThrough(old)) await retry(question, old);
  else if (question) await answer(question, { once: old?.once, besideId: old?.content ? old.id : undefined });
}
