import type { Translations } from "../locale";

export const seatText = {
  removed: ["You are no longer in this class", "你已不在这个课堂里"],
  deleted: ["This class was deleted", "这个课堂已被删除"],
  removedNow: ["You are no longer in this class.", "你已不在这个课堂里。"],
  deletedNow: ["This class was deleted.", "这个课堂已被删除。"],
  kept: [
    "Your persona and chats are still in this browser. On a shared device, download them and then erase them.",
    "你的人设和对话仍在此浏览器中。如果设备是共用的，请先下载，再清除。",
  ],
  erased: ["Erased from this browser", "已从此浏览器清除"],
  nothingLeft: [
    "Your persona, drafts and chats from the class are no longer on this device. You can close this page.",
    "你在课堂里的人设、草稿和对话已不在这台设备上。现在可以关闭本页。",
  ],
  noSaving: [
    "This class has ended, so nothing more is saved in it. Your draft stays in this browser, and you can download it on the Class page.",
    "课堂已经结束，不能再保存。草稿仍留在此浏览器中，可以在课堂页下载。",
  ],
  seeKept: ["See your persona and chats", "查看你的人设和对话"],
  earlier: ["Earlier classes in this browser", "此浏览器中以前的课堂"],
  was: [(name: string, day: string) => `As ${name} · ${day}`, (name: string, day: string) => `昵称 ${name} · ${day}`],
  persona: ["Your persona", "你的人设"],
  draft: ["Your unsaved draft", "你未保存的草稿"],
  downloadPersona: ["Download your persona", "下载你的人设"],
  downloadDraft: ["Download your draft", "下载你的草稿"],
  chats: ["Your chats", "你的对话"],
  noChats: ["You have no chats from this class.", "你在这个课堂里没有对话。"],
  exportChats: ["Export your chats", "导出你的对话"],
  you: ["You", "你"],
  reply: ["Reply", "回复"],
  noReply: ["Nothing was written.", "没有写出内容。"],
  erase: ["Erase from this browser", "从此浏览器清除"],
  eraseWarning: [
    "Your persona, drafts and chats from this class are erased from this browser. This cannot be undone.",
    "你在这个课堂里的人设、草稿和对话将从此浏览器中清除，无法撤销。",
  ],
  join: ["Join a class", "加入课堂"],
  asTeacher: ["Sign in as the teacher", "以老师身份登录"],
} satisfies Translations;
