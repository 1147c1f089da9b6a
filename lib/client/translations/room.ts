import type { Translations } from "../locale";

export const voteText = {
  elsewhere: [
    "The class is on another step, so a prediction here is not counted.",
    "课堂正在别的步骤，这里的预测不会计入。",
  ],
  forYou: ["This prediction is for you alone. Your teacher does not see it.", "这个预测只给你自己看，老师看不到。"],
  closed: ["The vote is closed.", "投票已结束。"],
  reopen: ["Open it again", "重新开放投票"],
} satisfies Translations;

export const leadText = {
  led: ["The class that this lesson leads", "这节课带领的课堂"],
  leading: [(name: string) => `Leading: ${name}`, (name: string) => `正在带领：${name}`],
  nobody: ["Leading no class", "未带领任何课堂"],
  another: [
    (name: string) => `Lessons in this browser lead another class: ${name}.`,
    (name: string) => `此浏览器中的课程正在带领另一个课堂：${name}。`,
  ],
  leadThis: ["Lead this class", "改为带领这个课堂"],
} satisfies Translations;

export const entryText = {
  anything: ["Too few tokens to chat", "额度不够对话"],
  challenge: ["Too few tokens for the challenge", "额度不够参加挑战"],
  tools: [(names: string) => `Tools: ${names}`, (names: string) => `工具：${names}`],
  finished: [(score: string) => `Your attempt: ${score}`, (score: string) => `你的挑战结果：${score}`],
} satisfies Translations;
