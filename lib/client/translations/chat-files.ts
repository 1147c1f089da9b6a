import type { Translations } from "../locale";

export const chatFilesText = {
  title: ["Files in this chat", "本对话的文件"],
  add: ["Add files", "添加文件"],
  hint: ["or drop text files here, up to 512 KB each", "或把文本文件拖到这里，每个不超过 512 KB"],
  empty: [
    "No files yet. Add one and mention it in your message. What the persona writes appears here too.",
    "还没有文件。添加后在消息里提到它即可。人设写出的文件也会显示在这里。",
  ],
  replace: ["Replace", "替换"],
  deleteForGood: ["Delete for good", "永久删除"],
  download: [(name: string) => `Download ${name}`, (name: string) => `下载 ${name}`],
  remove: [(name: string) => `Delete ${name}`, (name: string) => `删除 ${name}`],
} satisfies Translations;
