import type { Translations } from "../locale";

export const influenceText = {
  lead: [
    "The stronger its shading, the more likely the persona made a word. Select a word or a section.",
    "底色越浓，说明人设让这个词越可能出现。可以选中一个词或一个片段。",
  ],
  provider: [
    (model: string) =>
      `${model} wrote this reply, and a provider cannot score given text. The embedded model can, so the shading will show how that other model reads your persona.`,
    (model: string) =>
      `这条回复出自 ${model}，而服务商无法给指定的文本打分。内置模型可以，但那样显示的是另一个模型如何理解你的人设。`,
  ],
  useEmbedded: [(model: string) => `Score it with ${model}`, (model: string) => `用 ${model} 打分`],
  download: [(size: string) => ` (downloads ${size})`, (size: string) => `（需下载 ${size}）`],
  noRequest: [
    "The request behind this reply was not stored. Ask again, and score the new reply.",
    "这条回复对应的请求没有保存下来。请重新提问，再给新的回复打分。",
  ],
  reply: ["The reply, word by word", "逐词显示的回复"],
  scoredBy: [(model: string) => `Scored by ${model}.`, (model: string) => `由 ${model} 打分。`],
  firstTime: [
    "A word gains most the first time: after that, the reply itself gives it away.",
    "一个词第一次出现时提升最大：之后回复本身就已经透露了它。",
  ],
  template: [
    (text: string) => `Without the persona, its template says: “${text}”`,
    (text: string) => `没有人设时，它的模板会写上：“${text}”`,
  ],
  partial: ["Only the start of this long reply was scored.", "回复较长，只对开头部分打了分。"],
  less: ["less likely", "更不可能"],
  more: [(times: string) => `${times}× as likely`, (times: string) => `可能性为 ${times} 倍`],
  word: ["Word", "词"],
  with: ["With the persona", "有人设"],
  without: ["Without", "无人设"],
  change: ["Change", "变化"],
  raisedBy: ["Raised most by", "提升最多的片段"],
  noSection: ["no single section", "没有单独起作用的片段"],
  pending: ["still scoring…", "仍在打分…"],
  sections: ["Sections", "片段"],
  table: ["As a table", "以表格显示"],
} satisfies Translations;
