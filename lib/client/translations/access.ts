import type { Translations } from "../locale";

export const accessText = {
  title: ["Sign in to Soulscope", "登录 Soulscope"],
  intro: [
    "This server asks for its owner's token. Open the link that it printed at start, or paste the token here.",
    "这台服务器需要所有者的令牌。请打开它启动时显示的链接，或在此粘贴令牌。",
  ],
  token: ["Token", "令牌"],
  tokenHint: ["The whole link works too.", "也可以粘贴整个链接。"],
  signIn: ["Sign in", "登录"],
} satisfies Translations;
