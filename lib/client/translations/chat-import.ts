import { formatCount, plural } from "../format";
import type { Translations } from "../locale";

export const importText = {
  title: ["Import of chats", "导入对话"],
  reading: [(file: string) => `Importing ${file}`, (file: string) => `正在导入 ${file}`],
  soFar: [
    (percent: number, chats: number) => `${percent}% · ${plural(chats, "chat")}`,
    (percent: number, chats: number) => `${percent}% · ${formatCount(chats)} 个对话`,
  ],
  stop: ["Stop import", "停止导入"],
  shortStop: ["Stop", "停止"],
  added: [(count: number) => `Imported ${plural(count, "chat")}.`, (count: number) => `已导入 ${count} 个对话。`],
  extended: [
    (count: number) => `Added new messages to ${plural(count, "chat")}.`,
    (count: number) => `为 ${count} 个对话补充了新消息。`,
  ],
  unchanged: [
    (count: number) => `${plural(count, "chat")} ${count === 1 ? "was" : "were"} already here.`,
    (count: number) => `${count} 个对话已在这里。`,
  ],
  nothingNew: ["Nothing was new.", "没有新内容。"],
  nothing: ["Nothing was imported.", "没有导入任何内容。"],
  stopped: ["You stopped the import. Import the file again to add the rest.", "导入已停止。再次导入即可补上其余对话。"],
  storage: [
    "The browser refused to store more, so the import ended, and its last chats will be gone after a reload. Free some disk space or delete chats for good, then reload and import the file again.",
    "浏览器拒绝继续存储，导入已结束，最后几个对话在刷新后会消失。请腾出磁盘空间或永久删除一些对话，然后刷新并再次导入。",
  ],
  noneOf: [(file: string) => `Nothing was imported from ${file}.`, (file: string) => `没有从 ${file} 导入任何内容。`],
  partOf: [(file: string) => `Only part of ${file} was read.`, (file: string) => `${file} 只读取了一部分。`],
  leftOut: ["Left out", "未导入"],
} satisfies Translations;

export const importFaultText = {
  unknown: [
    "It is not a chat export of Soulscope, ChatGPT, Claude, Open WebUI, NextChat or SillyTavern. Choose the ZIP, JSON or JSONL file that one of them wrote.",
    "它不是 Soulscope、ChatGPT、Claude、Open WebUI、NextChat 或 SillyTavern 导出的对话。请选择它们生成的 ZIP、JSON 或 JSONL 文件。",
  ],
  blank: ["It holds no chats. Export them again.", "其中没有对话。请重新导出。"],
  index: [
    "It is only the index of Claude's export. Download the ZIP files that it lists, and import those.",
    "它只是 Claude 导出数据的索引。请下载其中列出的 ZIP 文件，再导入那些文件。",
  ],
  zipWithoutChats: [
    "The ZIP holds no chats. If the export came in several ZIPs, choose the one with conversations.json.",
    "这个 ZIP 中没有对话。如果导出数据分为多个 ZIP，请选择含有 conversations.json 的那个。",
  ],
  zipBroken: [
    "The ZIP is cut off or damaged before its chats. Download it again.",
    "这个 ZIP 在对话之前就已中断或损坏。请重新下载。",
  ],
  zipLocked: [
    "The ZIP has a password. Unpack it, and choose the JSON file in it.",
    "这个 ZIP 有密码。请先解压，再选择其中的 JSON 文件。",
  ],
  zipMethod: [
    "The ZIP is packed in a way that Soulscope does not read. Unpack it, and choose the JSON file in it.",
    "Soulscope 无法读取这个 ZIP 的压缩方式。请先解压，再选择其中的 JSON 文件。",
  ],
  zipTooLarge: [
    "Its chats unpack to more than 4 GB. Unpack the ZIP, and choose the JSON files in it.",
    "其中的对话解压后超过 4 GB。请先解压，再选择其中的 JSON 文件。",
  ],
  cut: [
    "It is cut off or damaged. Download it again and import that, which adds only what is missing.",
    "文件不完整或已损坏。请重新下载后再导入，届时只会补上缺少的部分。",
  ],
  unreadable: [
    "The browser could not read it. It may have been moved or changed, so choose it again.",
    "浏览器无法读取它。它可能已被移动或修改，请重新选择。",
  ],
} satisfies Translations;

export const leftOutText = {
  damagedChats: ["Damaged chats", "损坏的对话"],
  hugeChats: ["Chats over 64 MB", "超过 64 MB 的对话"],
  damagedMessages: ["Damaged messages", "损坏的消息"],
  pictures: ["Pictures", "图片"],
  files: ["Attached files and sound", "附件和音频"],
  tools: ["Tool calls and results", "工具调用及其结果"],
  system: ["System and hidden messages", "系统消息和隐藏消息"],
  narration: ["Narrator's lines", "旁白"],
  citations: ["References to sources", "来源引用"],
  emptyChats: ["Empty chats", "空对话"],
  otherFiles: ["Other files in the ZIP", "ZIP 中的其他文件"],
  settings: ["The backup's API keys and settings", "备份中的 API 密钥和设置"],
} satisfies Translations;
