import { MAX_VISITOR_TEXT } from "@/lib/publish/types";
import type { Bilingual, Locale } from "@/lib/text/locale";

/** What Soulscope itself says on a channel. */
export const NOTICES = {
  stranger: [
    "This assistant answers only people whom its owner has let in. Your name is now on their list of requests; write again once they have let you in.",
    "这个助手只回答经所有者允许的人。你已被列入申请名单，获得允许后请再发消息。",
  ],
  notText: ["I can read text only. Please type your message.", "我只能读文字，请打字发给我。"],
  tooLong: [
    `That message is too long. Keep it to ${MAX_VISITOR_TEXT} characters.`,
    `这条消息太长了，请不要超过 ${MAX_VISITOR_TEXT} 个字符。`,
  ],
  crowded: [
    "Too many of your messages were waiting, so the later ones were dropped. Please send them again.",
    "你排队的消息太多，后面的几条已被丢弃。请重新发送。",
  ],
  late: [
    "This assistant was away for over an hour after you wrote. If you still need an answer, send your message again.",
    "你发来消息后，助手离线了一个多小时。如果仍需要回答，请重新发送。",
  ],
  failed: ["The assistant could not answer that. Please try again.", "助手没能回答这条消息，请重试。"],
  reset: [
    "A new conversation begins. The author can still read the old one; /forget deletes it.",
    "已开始新对话。作者仍能看到之前的对话；发送 /forget 可以删除。",
  ],
  forgotten: [
    "Your conversations with this bot are deleted from its server. The messages in this app stay.",
    "你与这个机器人的对话已从它的服务器上删除。本应用里的聊天记录不受影响。",
  ],
  replaced: ["[Written by the author, in place of the model's reply]", "【以下是作者写的话，代替了模型的回复】"],
  cut: ["[Cut off at the length limit]", "【已达长度上限，回复被截断】"],
} satisfies Record<string, Bilingual>;

export function aboutKeeping(days: number): Bilingual {
  return [
    `This is an AI assistant. Its author can read your conversation, which is kept for ${days} ${days === 1 ? "day" : "days"} after its last message. /reset starts a new one, and /forget deletes them all.`,
    `这是一个 AI 助手。它的作者可以看到你的对话，对话在最后一条消息之后保留 ${days} 天。发送“重置”或 /reset 开始新对话，发送 /forget 删除全部对话。`,
  ];
}

/** What deletes needs its slash, so that a word in a conversation cannot do it. */
export function commandIn(text: string | null): "reset" | "forget" | "start" | "help" | undefined {
  const typed = text?.normalize("NFKC").trim().toLowerCase() ?? "";
  if (/^\/?(reset|重置)[.!。]?$/.test(typed)) return "reset";
  if (/^\/(forget|忘记)$/.test(typed)) return "forget";
  // Telegram sends this by itself when a chat is opened.
  if (/^\/start( \S+)?$/.test(typed)) return "start";
  return /^(\/help|\/帮助)?$/.test(typed) && text !== null ? "help" : undefined;
}

/** What someone writes says more than their app's setting, but a command or an "OK" says nothing. */
export function localeIn(text: string | null): Locale | undefined {
  if (/\p{Script=Han}/u.test(text ?? "") && !/[\p{Script=Hiragana}\p{Script=Katakana}]/u.test(text ?? "")) return "zh";
  return /[a-z]\W? [a-z]+\W? [a-z]/i.test(text ?? "") ? "en" : undefined;
}
