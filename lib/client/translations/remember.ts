import type { Translations } from "../locale";

export const rememberText = {
  command: ["Keep a note for later chats with this persona", "记下一条内容，供以后与这个人设对话时使用"],
  usage: ["Write what to keep after /remember.", "请在 /remember 后面写下要记住的内容。"],
  noPersona: ["Memories belong to a persona. Choose one first.", "记忆属于某个人设。请先选择一个。"],
  notInClass: [
    "A class has no memories. Write it into your persona instead.",
    "课堂中没有记忆功能。请把它写进你的人设。",
  ],
  added: ["Remembered.", "已记住。"],
  known: ["That is already remembered.", "这条已经记过了。"],
  unread: [
    "Saved, but this persona does not read memories. In its editor, open Add-ons and switch on Memories, or give it the memory tool.",
    "已保存，但这个人设不会读取记忆。请在它的编辑器里打开“附加内容”并开启“记忆”，或给它 memory 工具。",
  ],
} satisfies Translations;
