import { plural } from "../format";
import type { Translations } from "../locale";

export const ownLessonText = {
  newLesson: ["New lesson", "新建课程"],
  title: ["Title", "标题"],
  create: ["Create", "创建"],
  edit: ["Edit", "编辑"],
  duplicate: ["Duplicate", "创建副本"],
  actionsFor: [(title: string) => `Actions for ${title}`, (title: string) => `“${title}”的操作`],
  more: ["More", "更多"],
  none: ["There are no lessons yet.", "还没有课程。"],
  unsaved: ["Unsaved draft", "有未保存的草稿"],
  deleted: [
    (name: string) => `"${name}" is under Deleted, on the page of lessons.`,
    (name: string) => `“${name}”已移到课程页的“已删除”里。`,
  ],
  trash: ["Deleted", "已删除"],
  trashEmpty: [
    "Deleted lessons and plans wait here until you erase them.",
    "删除的课程和教案会留在这里，直到你彻底删除。",
  ],
  restore: ["Restore", "恢复"],
  restored: [(name: string) => `"${name}" is back.`, (name: string) => `已恢复“${name}”。`],
  erase: ["Erase for good", "彻底删除"],
  eraseWarning: [
    (name: string) => `"${name}" cannot be brought back after this.`,
    (name: string) => `彻底删除后，“${name}”将无法恢复。`,
  ],
  makeStep: ["Make this a lesson step", "做成课程步骤"],
  comparisons: ["My comparisons", "我的对比"],
  comparisonsSummary: ["Steps made on the Compare page.", "在“对比”页做成的步骤。"],
} satisfies Translations;

export const lessonEditorText = {
  source: ["The lesson's text", "课程文本"],
  settingsBlock: ["Settings block", "设置区"],
  language: ["Language of the file", "文件的语言"],
  insert: ["Insert a step", "插入步骤"],
  open: ["Open the lesson", "打开课程"],
  saved: ["Saved", "已保存"],
  notSaved: ["Not saved", "未保存"],
  preview: ["Preview", "预览"],
  faults: [(count: number) => plural(count, "fault"), (count: number) => `${count} 处错误`],
  mendFirst: [
    "Mend the faults before you save. Until then, this browser keeps your draft.",
    "请先改正错误再保存。在此之前，草稿会留在这个浏览器里。",
  ],
  lastGood: ["This is the last text without a fault.", "这里显示的是最近一次没有错误的内容。"],
  partial: ["This is as much as can be read.", "这里只显示能读懂的部分。"],
  noSteps: ["A step shows here as you write it.", "写下的步骤会显示在这里。"],
  discard: ["Discard the draft", "放弃草稿"],
  discarded: ["The draft was discarded. Earlier texts has a copy.", "已放弃草稿，“以前的文本”里留有副本。"],
  earlier: ["Earlier texts", "以前的文本"],
  earlierEmpty: [
    "When you save over a text or discard one, this browser keeps it here.",
    "被覆盖或放弃的文本，这个浏览器会保存在这里。",
  ],
  putBack: ["Put it in the editor", "放入编辑器"],
  deleteLanguage: [(file: string) => `Delete ${file} only`, (file: string) => `只删除 ${file}`],
  deleteLesson: ["Delete the lesson", "删除课程"],
  noTwin: [
    (file: string) => `This lesson has no ${file}, so readers of both languages get the other file.`,
    (file: string) => `这节课没有 ${file}，两种语言的读者都会读到另一个文件。`,
  ],
  translate: ["Start it from a copy", "复制一份，开始翻译"],
  twin: [
    (file: string) => `Readers of the other language get ${file}, which this edit does not change.`,
    (file: string) => `另一种语言的读者读到的是 ${file}，这里的修改不会改动它。`,
  ],
  twinDiffers: [
    (file: string) =>
      `${file} has other steps or options, so a class that reads both would fall out of step. Change it too, or delete it.`,
    (file: string) => `${file} 的步骤或选项与这里不一致，用不同语言的学生会对不上。请一并修改，或删除它。`,
  ],
  gone: [
    "There is no such lesson. If it was deleted, it is under Deleted, on the page of lessons.",
    "没有这节课。如果它被删除了，可以在课程页的“已删除”里找到。",
  ],
  goneUnderDraft: [
    "The file was deleted while you edited it. Saving writes it again.",
    "编辑期间，文件已被删除。保存会重新写入它。",
  ],
  conflict: [
    "The file has changed since this draft began. Merge the two before you save.",
    "开始写这份草稿之后，文件又被改动过。请先合并，再保存。",
  ],
  takeFile: ["Take the file's text", "改用文件里的文本"],
  inClass: [
    "A class is on this lesson. It follows step numbers, so add and reorder steps after it ends.",
    "有课堂正在上这节课。课堂按步骤编号跟随，请下课后再增删或调整步骤。",
  ],
} satisfies Translations;
