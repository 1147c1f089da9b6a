import type { Translations } from "../locale";

export const guideText = {
  title: ["Three moves", "三步上手"],
  ask: ["Ask", "提问"],
  change: ["Change one line", "改一行"],
  compare: ["See both replies", "并排看回复"],
  made: [" (done)", "（已完成）"],
  dismiss: ["Hide the guide", "隐藏引导"],
  show: ["Show the guide", "显示引导"],
  askLead: ["Pick a question above, or write your own.", "从上面选一个问题，或者自己写一个。"],
  askWait: ["The reply is on its way.", "回复正在生成。"],
  askAny: [
    "Ask this persona something, to have a reply to compare with.",
    "向这个人设提一个问题，得到回复后才好对比。",
  ],
} satisfies Translations;
