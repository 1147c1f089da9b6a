import type { Translations } from "../locale";

/** The inspector's words that the chat page needs before the panel has loaded. */
export const stripText = {
  request: ["Request", "请求"],
  panel: ["Persona and request", "人设与请求"],
  hide: ["Hide the panel", "收起面板"],
  inspect: ["Inspect the request", "查看请求"],
  next: ["Next request", "下一次请求"],
  untyped: [
    (count: string) => `Your next message carries ${count} tokens`,
    (count: string) => `下一条消息会带上 ${count} 个 token`,
  ],
  typed: [
    (count: string) => `Sending this takes ${count} tokens`,
    (count: string) => `发送这条消息要用 ${count} 个 token`,
  ],
  whatTokensAre: [" (word pieces)", "（字词单位）"],
  allPersona: [" of persona", "，都来自人设"],
  madeOf: [(parts: string) => `: ${parts}`, (parts: string) => `：${parts}`],
  ofPersona: [(count: string) => `${count} of persona`, (count: string) => `人设 ${count} 个`],
  ofHistory: [(count: string) => `${count} of history`, (count: string) => `历史 ${count} 个`],
  ofYours: [(count: string) => `${count} for your message`, (count: string) => `你的消息 ${count} 个`],
  ofNotes: [(count: string) => `${count} of extra notes`, (count: string) => `附带的说明 ${count} 个`],
  fullStop: [".", "。"],
  nothing: ["Your message will be sent on its own.", "只会发送你的消息本身。"],
} satisfies Translations;
