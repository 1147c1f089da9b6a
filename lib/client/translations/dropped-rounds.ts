import { plural } from "../format";
import type { Translations } from "../locale";

export const droppedText = {
  dropped: [
    (count: number, why: string) =>
      `${plural(count, "earlier round")} ${count === 1 ? "was" : "were"} not sent${why && `: ${why}`}`,
    (count: number, why: string) => `更早的 ${count} 轮没有发送${why && `：${why}`}`,
  ],
  rounds: [
    (size: string) => `the limit is ${size}, counting the new one (a round is a question and its reply)`,
    (size: string) => `上限是 ${size} 轮，含新的这一轮（一问一答为一轮）`,
  ],
  messages: [
    (size: string) => `the limit on earlier messages is ${size}`,
    (size: string) => `历史消息的上限是 ${size} 条`,
  ],
  context: [
    (size: string) => `the model has room for ${size} tokens, its reply included`,
    (size: string) => `模型连同回复只容得下 ${size} 个 token`,
  ],
  request: [
    (size: string) => `only the last ${size} fit in one request`,
    (size: string) => `一次请求只装得下最近的 ${size} 轮`,
  ],
  fill: ["Send as much as fits", "能放多少就发多少"],
  usualLimit: ["Go back to the usual limit", "恢复平常的上限"],
  allFit: ["The whole chat fits, and goes with your next message.", "整段对话都放得下，会随下一条消息发送。"],
  allUnchecked: [
    "The whole chat goes with your next message. How much this model can read is not known, so its provider may refuse or shorten it.",
    "整段对话会随下一条消息发送。这个模型能读多少尚不清楚，服务商可能会拒绝或截短它。",
  ],
  stillDropped: [
    (count: number, why: string) => `Your next message still leaves out ${plural(count, "round")}: ${why}.`,
    (count: number, why: string) => `下一条消息仍有 ${count} 轮不会发送：${why}。`,
  ],
} satisfies Translations;
