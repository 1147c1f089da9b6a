import type { Translations } from "../locale";

export const savedChatText = {
  savedFrom: [(day: string) => `Saved from Soulscope on ${day}`, (day: string) => `${day}保存自 Soulscope`],
  unfinished: ["This reply was not finished when the chat was saved.", "保存对话时，这条回复还没有结束。"],
  length: ["This reply was cut off at the length limit.", "这条回复因达到长度上限而被截断。"],
  max_iterations: ["This reply was cut off at the limit on tool calls.", "这条回复因工具调用次数达到上限而中断。"],
  approval: ["This reply is waiting for a tool call to be approved.", "这条回复正在等待工具调用获得批准。"],
  error: ["No reply came.", "没有收到回复。"],
  leftOut: ["not sent to the model", "未发送给模型"],
  inPart: ["only the marked parts were sent", "只发送了标出的部分"],
} satisfies Translations;
