import { plural } from "../format";
import type { Translations } from "../locale";

export const compareText = {
  title: ["With and without the system prompt", "有无系统提示词的对比"],
  lead: [
    "One question goes to every column at once. The requests differ only in what you choose above, and in each column's own earlier replies.",
    "同一个问题同时发给每一栏。各栏的请求只有两处不同：你在上方选的内容，以及各栏自己之前的回复。",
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
  cleared: ["The comparison was cleared. It is kept under Earlier.", "对比已清空，可在“以往”中找回。"],
  earlier: ["Earlier", "以往"],
  earlierTitle: ["Earlier comparisons", "以往的对比"],
  earlierLead: [
    "Those that you cleared, and those of other tabs. Restoring one puts the comparison on screen here in its place.",
    "这里有你清空的对比，以及其他标签页的对比。恢复其中一个时，当前的对比会存到这里。",
  ],
  nameOf: [
    (first: string, more: number) => (more ? `${first} (and ${more} more)` : first),
    (first: string, more: number) => (more ? `${first}（另有 ${more} 个问题）` : first),
  ],
  present: ["Present", "演示"],
  leave: ["Leave presenting", "退出演示"],
  first: ["Ask every column a question", "向每一栏提问"],
  followUp: [
    (rows: number) => `Follow up on the last ${rows === 1 ? "row" : `${rows} rows`}`,
    (rows: number) => `接着前 ${rows} 行追问`,
  ],
  carries: [
    (rows: number, first: string) =>
      `A follow-up. It carries ${rows === 1 ? `the row before it, “${first}”` : `the ${rows} rows before it, from “${first}” on`}.`,
    (rows: number, first: string) =>
      `这是追问，带上了${rows === 1 ? `前一行“${first}”` : `从“${first}”起的前 ${rows} 行`}。`,
  ],
  unanswered: [
    (missing: number, rows: number) =>
      `This column was not sent ${rows === 1 ? "the earlier question" : `${missing} of the ${rows} earlier questions`}: it was added or changed since, or gave no answer. For a fair comparison, clear and ask again.`,
    (missing: number, rows: number) =>
      `${rows === 1 ? "之前的问题" : `之前的 ${rows} 个问题中有 ${missing} 个`}没有发给这一栏：它是后来添加或改动的，或者当时没有回答。要公平对比，请清空后重新提问。`,
  ],
  trimmed: [
    (rows: number) => `The history limit left out ${plural(rows, "earlier row")}.`,
    (rows: number) => `受历史长度限制，更早的 ${rows} 行没有发送。`,
  ],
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
