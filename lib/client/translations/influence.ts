import type { Translations } from "../locale";

const quoted = (words: string[]): string[] => words.map((word) => `“${word}”`);

export const influenceText = {
  needsModel: [
    "To trace a reply’s words to your persona, Soulscope needs a model on this machine.",
    "要把回复里的词追溯到人设，需要本机上有一个模型。",
  ],
  download: [(model: string) => `Download ${model}`, (model: string) => `下载 ${model}`],
  noRequest: [
    "The request behind this reply was not stored. Ask again, and try the new reply.",
    "这条回复对应的请求没有保存下来。请重新提问，再看新的回复。",
  ],
  noPersona: [
    "This reply was written without a persona, so there is no line to trace it to.",
    "这条回复没有使用人设，所以没有可追溯的行。",
  ],
  scoring: [
    (model: string) => `${model} is reading the reply with the persona and without…`,
    (model: string) => `${model} 正在分别按有人设和无人设来读这条回复…`,
  ],
  close: ["Close the explanation", "关闭解释"],
  shaded: ["Shaded words", "带底色的词"],
  lines: ["Lines that raised words", "起作用的行"],
  nothingRaised: [
    "The persona made no word of this reply much more likely.",
    "人设没有让这条回复里的任何词明显更可能出现。",
  ],
  wordRaised: [
    (word: string) => `The persona made “${word}” more likely.`,
    (word: string) => `人设让“${word}”更可能出现。`,
  ],
  wordFromLine: [
    (word: string) => `This line did most to make “${word}” likely:`,
    (word: string) => `“${word}”受这一行的影响最大：`,
  ],
  wordFromNoLine: [
    (word: string) => `The persona made “${word}” more likely, but no single line stands out.`,
    (word: string) => `人设让“${word}”更可能出现，但没有哪一行特别突出。`,
  ],
  lineRaised: [
    (words: string[], more: boolean) =>
      `This line made ${new Intl.ListFormat("en-GB").format([...quoted(words), ...(more ? ["other words"] : [])])} more likely:`,
    (words: string[], more: boolean) => `这一行让${quoted(words).join("")}${more ? "等词" : ""}更可能出现：`,
  ],
  lineRaisedNone: ["No shaded word was traced to this line:", "没有带底色的词追溯到这一行："],
  lineSoFar: ["No word has been traced to this line so far:", "目前还没有词追溯到这一行："],
  addOn: [(name: string) => `Add-on: ${name}`, (name: string) => `附加内容：${name}`],
  changed: ["changed or removed since this reply", "这条回复之后已修改或删除"],
  tracing: ["Tracing words to lines…", "正在把词追溯到行…"],
  pointBoth: ["Point at a shaded word, or at a line in the editor.", "指向带底色的词，或编辑器里的某一行。"],
  pointWords: ["Pick a shaded word, or a line.", "选一个带底色的词，或选一行。"],
  askWithout: ["Ask again without this line", "去掉这一行再问一次"],
  writerGone: [
    (model: string) => `${model} is no longer on this machine, so it cannot be asked again.`,
    (model: string) => `本机已没有 ${model}，无法再问它。`,
  ],
  withLine: ["With the line", "有这一行"],
  withoutLine: ["Without the line", "没有这一行"],
  closeWithout: ["Close this reply", "关闭这条回复"],
  aside: [
    "Your persona is unchanged, and this reply is not kept. Replies also vary by chance.",
    "人设没有改动，这条回复也不会保存。回复本身也带有随机性。",
  ],
  noTools: ["No tools were offered this time.", "这一次没有提供工具。"],
  scoredByAuthor: [
    (model: string) => `Scored by ${model}, which wrote the reply.`,
    (model: string) => `由写出这条回复的 ${model} 打分。`,
  ],
  scoredByOther: [
    (model: string, author: string) =>
      `Scored by ${model}. The reply is by ${author}, which may read the persona differently.`,
    (model: string, author: string) => `由 ${model} 打分。回复出自 ${author}，它对人设的理解可能不同。`,
  ],
  partial: ["Only the start of this long reply was scored.", "回复较长，只对开头部分打了分。"],
  showFigures: ["Show the figures", "查看数据"],
  hideFigures: ["Hide the figures", "收起数据"],
  method: [
    "A word is shaded if the persona made it at least 1.5 times as likely. The persona is then read from the top, to find the line at which the word gains most. A word gains most the first time: after that, the reply itself gives it away.",
    "人设让一个词的可能性达到原来的 1.5 倍或更多，它就带上底色。然后从头读人设，找出让这个词提升最多的那一行。一个词第一次出现时提升最大：之后回复本身就已经透露了它。",
  ],
  template: [
    (text: string) => `Without the persona, the model’s template says: “${text}”`,
    (text: string) => `没有人设时，模型的模板会写上：“${text}”`,
  ],
  table: ["How likely each word was", "每个词的可能性"],
  word: ["Word", "词"],
  with: ["With the persona", "有人设"],
  without: ["Without", "无人设"],
  change: ["Change", "变化"],
  raisedBy: ["Raised most by", "提升最多的行"],
  noLine: ["no single line", "没有哪一行突出"],
  notTraced: ["not traced", "未追溯"],
} satisfies Translations;
