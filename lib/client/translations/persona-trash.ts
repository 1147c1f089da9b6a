import type { Translations } from "../locale";

export const trashText = {
  lead: [
    "Deleted personas wait here, and so do drafts that were discarded or replaced.",
    "已删除的人设，以及被放弃或替换的草稿，都留在这里。",
  ],
  nothing: ["The trash is empty.", "回收站是空的。"],
  personas: ["Deleted personas", "已删除的人设"],
  personasNote: ["Each comes back with its versions and memories.", "恢复时，历史版本和记忆会一并回来。"],
  texts: ["Unsaved drafts", "未保存的草稿"],
  textsNote: ["This browser keeps them: up to 100 for each persona.", "它们保存在这个浏览器里，每个人设最多 100 份。"],
  withDrafts: ["with unsaved text", "含未保存的文本"],
  personaGone: ["its persona is gone", "所属人设已不存在"],
  showText: ["Show the text", "查看文本"],
  restore: ["Restore", "恢复"],
  restoreNamed: [(name: string) => `Restore ${name}`, (name: string) => `恢复“${name}”`],
  draftOf: [(name: string) => `Draft of ${name}`, (name: string) => `${name} 的草稿`],
  restored: [(file: string) => `Restored as ${file}.`, (file: string) => `已恢复为 ${file}。`],
  textRestored: [
    (name: string) => `The draft is back in the editor of ${name}.`,
    (name: string) => `草稿已放回“${name}”的编辑器。`,
  ],
  purge: ["Delete for good", "永久删除"],
  purgeNamed: [(name: string) => `Delete ${name} for good`, (name: string) => `永久删除“${name}”`],
  personaWarning: [
    "Its file, versions, memories and drafts are deleted. This cannot be undone.",
    "它的文件、历史版本、记忆和草稿都会被删除，且无法撤销。",
  ],
  textWarning: ["This text is deleted. That cannot be undone.", "这段文本会被删除，且无法撤销。"],
  empty: ["Empty the trash", "清空回收站"],
  emptyWarning: [
    "Everything on this page is deleted, with the personas' versions and memories. This cannot be undone.",
    "本页的全部内容都会被删除，包括这些人设的历史版本和记忆，且无法撤销。",
  ],
} satisfies Translations;
