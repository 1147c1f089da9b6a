import { plural } from "../format";
import type { Translations } from "../locale";

export const planText = {
  plans: ["Plans", "教案"],
  lead: ["Steps from any lessons, in the order that you will teach them.", "从各节课里挑选步骤，排成你上课的顺序。"],
  none: ["There are no plans yet.", "还没有教案。"],
  newPlan: ["New plan", "新建教案"],
  period: ["Minutes that the class has", "一节课的分钟数"],
  badPeriod: [
    (most: number) => `Give whole minutes, from 1 to ${most}.`,
    (most: number) => `请填 1 到 ${most} 的整数。`,
  ],
  left: [
    (minutes: number) => `That leaves ${minutes} min for joining and questions.`,
    (minutes: number) => `还剩 ${minutes} 分钟，可用于学生加入和答疑。`,
  ],
  over: [(minutes: number) => `That is ${minutes} min too long.`, (minutes: number) => `超出 ${minutes} 分钟。`],
  untimed: [
    (count: number) => `Not counted: ${plural(count, "step")} with no minutes in the notes.`,
    (count: number) => `另有 ${count} 步的教师备注里没写分钟数，未计入。`,
  ],
  steps: ["Steps", "步骤"],
  empty: ["This plan has no steps yet.", "这份教案还没有步骤。"],
  addSteps: ["Add steps", "添加步骤"],
  addAll: ["Add all", "全部添加"],
  done: ["Done", "完成"],
  up: [(title: string) => `Move up: ${title}`, (title: string) => `上移：${title}`],
  down: [(title: string) => `Move down: ${title}`, (title: string) => `下移：${title}`],
  remove: [(title: string) => `Remove: ${title}`, (title: string) => `移除：${title}`],
  removed: [(title: string) => `"${title}" is out of the plan.`, (title: string) => `已从教案中移除“${title}”。`],
  moved: [
    (title: string, place: number) => `${title} is now number ${place}.`,
    (title: string, place: number) => `“${title}”现在排第 ${place}。`,
  ],
  missing: [(count: number) => `${plural(count, "step")} missing`, (count: number) => `缺 ${count} 步`],
  someMissing: [
    (count: number) => `${plural(count, "step")} cannot be found, and will be skipped. The list says which, and why.`,
    (count: number) => `有 ${count} 步找不到了，演示时会跳过。下面的列表注明了是哪几步，以及原因。`,
  ],
  skipped: [
    (title: string, reason: string) => `"${title}" is skipped. ${reason}`,
    (title: string, reason: string) => `将跳过“${title}”。${reason}`,
  ],
  backToPlan: ["Back to the plan", "回到教案"],
  advice: [
    "Before the class, run one step so that the model is downloaded, and save as recordings the runs that you would not want to lose.",
    "课前先运行一步，让模型下载好；不想冒险的实验，可以先保存录像。",
  ],
} satisfies Translations;
