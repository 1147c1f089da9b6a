import type { Translations } from "../locale";

export const compareText = {
  title: ["With and without the system prompt", "有无系统提示词的对比"],
  lead: [
    "One question goes to every column at once. The requests are the same but for what you choose above.",
    "同一个问题同时发给每一栏。除了你在上方选的内容，各栏的请求完全相同。",
  ],
  fallback: [
    "A model that gets no system message may fall back on a default of its own, so “No persona” means the model as it comes.",
    "没有收到系统消息时，模型可能改用它自带的默认设定，所以“无人设”指的是模型本来的样子。",
  ],
  results: ["Replies", "回复"],
  standard: ["Run the standard questions", "运行标准问题"],
  standardShort: ["Standard questions", "标准问题"],
  addColumn: ["Add column", "添加一栏"],
  removeColumn: [(place: number) => `Remove column ${place}`, (place: number) => `移除第 ${place} 栏`],
  personaOf: [(place: number) => `Persona of column ${place}`, (place: number) => `第 ${place} 栏的人设`],
  modelOf: [(place: number) => `Model of column ${place}`, (place: number) => `第 ${place} 栏的模型`],
  useDraft: ["Use the unsaved draft", "使用未保存的草稿"],
  pastVersion: [(time: string) => `Version of ${time}`, (time: string) => `${time} 的版本`],
  clear: ["Clear", "清空"],
  cleared: ["The comparison was cleared.", "对比已清空。"],
  present: ["Present", "演示"],
  leave: ["Leave presenting", "退出演示"],
  first: ["Ask every column a question", "向每一栏提问"],
  followUp: ["Ask a follow-up", "继续追问"],
  messagesSent: ["Messages sent", "发送的消息"],
  cost: [
    (name: string, tokens: string) => `${name} costs ${tokens} tokens in every request.`,
    (name: string, tokens: string) => `${name} 在每次请求中占 ${tokens} 个 token。`,
  ],
  lookAt: ["Look at ", "留意"],
  identity: ["identity: what name does each give, and what does it offer?", "身份：各自报出什么名字，说自己能做什么？"],
  style: ["style: the tone, the length and the pleasantries.", "风格：语气、篇幅，以及有没有客套话。"],
  scope: ["scope: which one takes the topic up, and which steers back?", "范围：谁接下了这个话题，谁把话题带了回去？"],
  tokens: [
    "tokens: the persona is paid for on the way in. Does a shorter reply win that back?",
    " token：人设增加了输入，更短的回复能把这笔开销省回来吗？",
  ],
} satisfies Translations;
