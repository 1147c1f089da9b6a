import type { Translations } from "../locale";

export const editorText = {
  editor: ["Persona text", "人设文本"],
  noPersona: [
    "This chat has no persona, so no system message is sent. Choose one above the chat to edit it.",
    "这个对话没有人设，因此不发送系统消息。在对话上方选一个人设即可编辑。",
  ],
  saved: ["Saved", "已保存"],
  unsaved: ["Unsaved: the next message uses it", "未保存：下一条消息会用它"],
  discard: ["Discard", "放弃修改"],
  discarded: ["The draft was discarded.", "已放弃草稿。"],
  askAgain: ["Ask again with this", "用它再问一次"],
  askAgainHint: ["Asks the last question again, and shows both replies", "重新提出上一个问题，并排显示两条回复"],
  conflict: [
    "The file changed on disk while you had unsaved edits. Both are still here.",
    "你还有未保存的修改时，磁盘上的文件也变了。两份内容都还在。",
  ],
  changesOnDisk: ["What changed on disk", "磁盘上的改动"],
  merge: ["Merge both", "合并两份"],
  markersLeft: [
    "Both changed the same lines. They are marked with <<<<<<< and >>>>>>>: keep what you want, then save.",
    "两边改了同一处，已用 <<<<<<< 和 >>>>>>> 标出。留下需要的内容后再保存。",
  ],
  saveCopy: ["Save mine as a copy", "把我的另存为副本"],
  savedCopy: [(id: string) => `Saved as personas/${id}.md.`, (id: string) => `已另存为 personas/${id}.md。`],
  added: ["added", "新增"],
  removed: ["removed", "删除"],
  same: ["No difference.", "没有差别。"],
  unchangedLines: [(count: number) => `${count} unchanged lines`, (count: number) => `${count} 行未改动`],
} satisfies Translations;
