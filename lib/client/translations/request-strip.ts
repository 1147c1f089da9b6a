import type { Translations } from "../locale";

/** The inspector's words that the chat page needs before the panel has loaded. */
export const stripText = {
  request: ["Request", "请求"],
  panel: ["Persona and request", "人设与请求"],
  hide: ["Hide the panel", "收起面板"],
  inspect: ["Inspect the request", "查看请求"],
  next: ["Next request", "下一次请求"],
  system: ["system", "系统"],
  history: ["history", "历史"],
  question: ["you", "你"],
  context: [
    (share: string, size: string) => `${share} of ${size}`,
    (share: string, size: string) => `占 ${size} 的 ${share}`,
  ],
} satisfies Translations;
