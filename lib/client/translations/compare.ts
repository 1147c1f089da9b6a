import { plural } from "../format";
import type { Translations } from "../locale";

export const compareText = {
  title: ["Compare", "对比"],
  heading: ["One question, with and without the persona", "同一个问题，有人设和没有人设"],
  lead: [
    "Every column is asked at once. Their requests differ only in what you choose here, and in each column's own earlier replies.",
    "同一个问题同时发给每一栏。各栏的请求只有两处不同：你在这里选的内容，以及各栏自己之前的回复。",
  ],
  fallback: [
    "The model as it comes. With no system message, it may fall back on a default of its own.",
    "模型本来的样子。没有收到系统消息时，它可能改用自带的默认设定。",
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
  cleared: ["Cleared. It is kept under Earlier comparisons.", "已清空，可在“以往的对比”中找回。"],
  more: ["More", "更多"],
  next: ["The next question goes to", "下一个问题发给"],
  ask: ["Ask", "发给"],
  savePicture: ["Save as a picture", "保存为图片"],
  saveRow: ["Save this row as a picture", "把这一行保存为图片"],
  caption: [(date: string) => `Made with Soulscope, ${date}`, (date: string) => `由 Soulscope 生成，${date}`],
  tooLong: [
    "This is too long for one picture. Save one row at a time, or ask for shorter replies.",
    "内容太长，一张图片放不下。请逐行保存，或让回复短一些。",
  ],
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
  usage: [
    (sent: string, written: string) => `${sent} tokens were sent, and ${written} came back.`,
    (sent: string, written: string) => `发送了 ${sent} 个 token，返回了 ${written} 个。`,
  ],
  firstToken: [(time: string) => `The first took ${time}.`, (time: string) => `第一个用了 ${time}。`],
  lookAt: ["Look at ", "留意"],
  identity: ["identity: what name does each give, and what does it offer?", "身份：各自报出什么名字，说自己能做什么？"],
  style: ["style: the tone, the length and the pleasantries.", "风格：语气、篇幅，以及有没有客套话。"],
  scope: ["scope: which one takes the topic up, and which steers back?", "范围：谁接下了这个话题，谁把话题带了回去？"],
  tokens: [
    "tokens, the word pieces that providers charge for: the persona adds some to each request. Does a shorter reply win them back?",
    " token（字词单位，服务商按它计费）：人设增加了输入，更短的回复能把这笔开销省回来吗？",
  ],
} satisfies Translations;
