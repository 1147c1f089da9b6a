import type { Translations } from "../locale";

export const memoriesText = {
  lead: ["What each persona keeps about you from one chat to the next.", "每个人设跨对话记住的关于你的内容。"],
  persona: ["Persona", "人设"],
  fresh: ["New memory", "新记忆"],
  example: ["I prefer metric units.", "我习惯用公制单位。"],
  text: ["Memory", "记忆内容"],
  add: ["Add", "添加"],
  edit: ["Edit", "编辑"],
  deleted: ["Memory deleted.", "记忆已删除。"],
  empty: [
    "Nothing yet. Add one here, or type /remember in a chat.",
    "还没有记忆。可以在此添加，或在对话中输入 /remember。",
  ],
  unread: [
    "This persona does not read memories. In its editor, open Add-ons and switch on Memories, or give it the memory tool.",
    "这个人设不会读取记忆。请在它的编辑器里打开“附加内容”并开启“记忆”，或给它 memory 工具。",
  ],
} satisfies Translations;
