import type { Translations } from "../locale";

export const keySnippetsText = {
  label: ["Code that calls this persona", "调用这个人设的代码"],
  clients: ["Language of the code", "代码的语言"],
  curl: ["curl", "curl"],
  python: ["Python", "Python"],
  vercel: ["Vercel AI SDK", "Vercel AI SDK"],
  browser: ["Browser", "浏览器"],
  question: ["Who are you?", "你是谁？"],
  replace: [
    (placeholder: string) => `Put your key in place of ${placeholder}.`,
    (placeholder: string) => `请把 ${placeholder} 换成你的密钥。`,
  ],
  inBrowser: [
    "A page can call only from a site that you have listed. Whoever opens it can read the key and use it elsewhere, within this persona's daily budget.",
    "网页只能从你列出的网站发起调用。打开网页的人都能看到密钥，也能在别处使用它，用量受这个人设的每日额度限制。",
  ],
} satisfies Translations;
