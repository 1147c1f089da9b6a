import type { Translations } from "../locale";

export const examplesText = {
  greeting: ["Greeting", "开场白"],
  greetingNote: ["The persona's first words in a new chat.", "人设在新对话里说的第一句话。"],
  examples: ["Examples", "示例"],
  examplesNote: [
    "Sent before every chat, as if they had been said. They show the model how to answer.",
    "它们会当作已经发生的对话，放在每次对话之前发送，让模型照着回答。",
  ],
  user: [(n: number) => `Question ${n}`, (n: number) => `问题 ${n}`],
  assistant: [(n: number) => `Answer ${n}`, (n: number) => `回答 ${n}`],
  half: ["It is sent once both fields have text.", "两栏都填写后才会发送。"],
  add: ["Add an example", "添加示例"],
  remove: [(n: number) => `Remove example ${n}`, (n: number) => `删除示例 ${n}`],
  removed: ["The example was removed.", "已删除示例。"],
  greetingUnreadable: ["The greeting cannot be read as it is typed.", "按现在的写法读不出开场白。"],
  examplesUnreadable: ["The examples cannot be read as they are typed.", "按现在的写法读不出示例。"],
  show: ["Show the place", "查看位置"],
} satisfies Translations;
