import type { Translations } from "../locale";

export const sendingText = {
  to: ["To", "发给"],
  subject: ["Subject", "主题"],
  text: ["Message", "内容"],
  send_email: [
    "Approving sends this email, from your mail account. It cannot be taken back.",
    "批准后会用你的邮箱发出这封邮件，发出后无法撤回。",
  ],
  send_message: [
    "Approving sends this message, from your bot. It cannot be taken back.",
    "批准后会由你的机器人发出这条消息，发出后无法撤回。",
  ],
  byName: [
    "These two reach other people, so “all” does not cover them.",
    "这两个工具会联系他人，所以不包含在“all”之内。",
  ],
  asksFirst: ["Ask first", "先询问"],
} satisfies Translations;
