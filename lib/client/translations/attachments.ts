import { formatCount } from "../format";
import type { Translations } from "../locale";

export const attachmentText = {
  list: ["Attachments", "附件"],
  pasted: ["Pasted text", "粘贴的文字"],
  reading: ["Reading…", "正在读取…"],
  stillReading: ["A file is still being read. Send again in a moment.", "还有文件在读取，请稍后再发送。"],
  tokens: [
    (count: number) => `${formatCount(count, true)} tokens`,
    (count: number) => `${formatCount(count, true)} token`,
  ],
  leftOut: ["Left out", "不发送"],
  open: [(name: string) => `Open ${name}`, (name: string) => `打开 ${name}`],
  remove: [(name: string) => `Remove ${name}`, (name: string) => `移除 ${name}`],
  removed: [(name: string) => `Removed ${name}.`, (name: string) => `已移除 ${name}。`],
  lost: [
    "This browser no longer has one of the attached files. Attach it again.",
    "此浏览器里已经没有其中一个附件了，请重新添加。",
  ],
  about: [(name: string, note: string) => `${name}: ${note}`, (name: string, note: string) => `${name}：${note}`],
  dismiss: ["Dismiss", "知道了"],
  notAllowed: ["Your teacher has not allowed attachments in this class.", "老师没有允许在这个课堂里添加附件。"],
  pages: [(list: string) => `${/\D/.test(list) ? "pages" : "page"} ${list}`, (list: string) => `第 ${list} 页`],
  lines: [(list: string) => `${/\D/.test(list) ? "lines" : "line"} ${list}`, (list: string) => `第 ${list} 行`],
  passagesFrom: [(units: string) => `passages from ${units}`, (units: string) => `${units}中的段落`],
  tooLong: [
    (name: string, model: string, tokens: number) =>
      `${name} is too long for ${model}: it has about ${formatCount(tokens)} tokens.`,
    (name: string, model: string, tokens: number) =>
      `${name} 对 ${model} 来说太长了：约有 ${formatCount(tokens)} token。`,
  ],
  roomFor: [
    (tokens: number) => `About ${formatCount(tokens)} fit.`,
    (tokens: number) => `大约只放得下 ${formatCount(tokens)}。`,
  ],
  tooManyTokens: [
    "The message and its attachments do not fit in the model's context. Remove something, or choose another model.",
    "消息加上附件放不进模型的上下文。请删去一些内容，或换一个模型。",
  ],
  tooManyBytes: [
    "Together these are more than one message can carry. Remove one, or open a file and choose a part of it.",
    "这些附件加起来超过了一条消息能携带的大小。请移除一个，或打开某个文件只选一部分。",
  ],
  blind: [(model: string) => `${model} cannot see pictures.`, (model: string) => `${model} 看不了图片。`],
  blindWayOut: ["Leave them out, or choose another model.", "可以不发送图片，或换一个模型。"],
  blindColumn: [
    "Leave them out of every column, or give that column another model.",
    "可以让所有栏都不发送图片，或给那一栏换一个模型。",
  ],
  leaveOut: ["Leave the pictures out", "不发送图片"],
  settleFirst: ["Nothing was sent: see the note on the attachments.", "尚未发送：请先看附件下方的提示。"],
  sendPassages: ["Use the best passages", "改用最相关的段落"],
  choosePages: ["Choose pages", "选择页码"],
  chooseLines: ["Choose lines", "选择行号"],
  whatToSend: ["What to send", "发送哪些内容"],
  whole: ["The whole file", "整个文件"],
  passages: ["The passages that best match the question", "与问题最相关的段落"],
  somePages: ["These pages", "指定页码"],
  someLines: ["These lines", "指定行号"],
  unitsHint: [
    (count: number) => `From 1 to ${count}, such as 1-3, 7`,
    (count: number) => `范围是 1 到 ${count}，例如 1-3, 7`,
  ],
  unmatched: [
    (name: string) => `No passage of ${name} shares a word with the question yet, so its start would be sent.`,
    (name: string) => `${name} 里还没有段落与问题有相同的词，所以会发送它的开头。`,
  ],
  willBeSent: ["The model will read this:", "模型将读到这些内容："],
  wasAttached: ["The model reads this with the question:", "模型会连同问题读到这些内容："],
  showAll: ["Show all of it", "显示全部"],
  sendPicture: ["Send this picture", "发送这张图片"],
  pictureSize: [
    (width: number, height: number) => `${width} × ${height} pixels, without location or camera data`,
    (width: number, height: number) => `${width} × ${height} 像素，不含位置和相机信息`,
  ],
  intoMessage: ["Put it in the message instead", "改为放进消息正文"],
  leaving: [
    (names: string) =>
      `From the next message on, the model no longer gets ${names}: that round is too far back, or does not fit.`,
    (names: string) => `从下一条消息起，模型将不再收到 ${names}：那一轮太靠前了，或者已经放不下。`,
  ],
  attachAgain: ["Attach again", "重新附上"],
  askAgain: ["Attach it to the next question", "附到下一个问题"],
} satisfies Translations;
