import type { Translations } from "../locale";

export const guideMoveText = {
  change: [
    (file: string) => `The model read ${file} before it answered. Change any line, or add this one.`,
    (file: string) => `模型回答前先读了 ${file}。随便改一行，或者加上这一行。`,
  ],
  changeAny: [
    (file: string) => `The model read ${file} before it answered. Change any line of it.`,
    (file: string) => `模型回答前先读了 ${file}。随便改其中一行试试。`,
  ],
  open: [(file: string) => `Edit ${file}`, (file: string) => `编辑 ${file}`],
  tryLine: ["Try this line", "试试这一行"],
  line: [(line: number) => `Line ${line}`, (line: number) => `第 ${line} 行`],
  drafted: [
    (file: string) => `This is in your draft. The saved ${file} is untouched.`,
    (file: string) => `这一行在你的草稿里，已保存的 ${file} 没有改动。`,
  ],
  changed: [
    (file: string) => `${file} has changed since that reply.`,
    (file: string) => `那条回复之后，${file} 有了改动。`,
  ],
  takeOut: ["Take it out", "去掉这一行"],
  askAgain: ["Ask again", "再问一次"],
  asking: ["The reply is on its way.", "回复正在生成。"],
  done: [
    "One question, before and after your change. Next, “Why this?” traces a reply to its lines.",
    "同一个问题，改动前后各答一次。再点“为什么这样答？”，看看是哪一行起了作用。",
  ],
  same: [
    "Both replies are the same, so the change did not move this model. A name or a voice usually does.",
    "两条回复完全相同，这处改动没有影响到这个模型。改名字或口吻通常有效。",
  ],
  finish: ["Finish", "结束引导"],
} satisfies Translations;
