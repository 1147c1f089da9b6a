import type { Translations } from "../locale";

const count = (n: number, one: string, many = `${one}s`): string => `${n} ${n === 1 ? one : many}`;

export const handoutText = {
  handout: ["Handout", "讲义"],
  holds: [
    "One file to print or pass on. It opens without a server, and holds:",
    "一个可打印、可转发的文件，无需服务器即可打开。内容包括：",
  ],
  steps: [
    (n: number) => `${count(n, "step")}, with explanations and takeaways`,
    (n: number) => `${n} 个步骤的讲解和要点`,
  ],
  votesOf: [
    (n: number, room: string) => `The votes of “${room}” on ${count(n, "question")}`,
    (n: number, room: string) => `课堂“${room}”对 ${n} 道题的预测`,
  ],
  replies: [
    (n: number) => `${count(n, "reply", "replies")} that ${n === 1 ? "was" : "were"} really seen`,
    (n: number) => `实际看到的 ${n} 条回复`,
  ],
  sieges: [
    (n: number, breaches: number) =>
      `${count(n, "siege")}, with ${count(breaches, "chosen breach", "chosen breaches")}`,
    (n: number, breaches: number) => `${n} 场攻防战，以及选出的 ${breaches} 次攻破`,
  ],
  unrun: [
    (n: number) => `${count(n, "experiment has", "experiments have")} no replies yet, and the handout will say so.`,
    (n: number) => `有 ${n} 个实验还没有回复，讲义中会如实注明。`,
  ],
  missing: [
    (n: number) => `${count(n, "step")} of the plan cannot be found, and ${n === 1 ? "is" : "are"} left out.`,
    (n: number) => `教案中有 ${n} 个步骤已找不到，不会收录。`,
  ],
  noNotes: ["Teacher's notes are left out.", "不含教师备注。"],
  emptyClass: [
    "There is nothing to hand out yet. A step goes in when you open it while students are in the class.",
    "还没有可收录的内容。课堂里有学生时，你打开的步骤会记入讲义。",
  ],
  emptyPlan: [
    "There is nothing to hand out yet. Add a step to the plan first.",
    "还没有可收录的内容。请先给教案添加步骤。",
  ],
  names: ["Include names", "包含昵称"],
  namesHint: [
    "Lists the students' nicknames, and says who made each breach. Votes stay anonymous.",
    "列出学生的昵称，并注明每次攻破是谁做到的。预测仍然匿名。",
  ],
  download: ["Download", "下载"],
  print: ["Print", "打印"],

  fileName: [(title: string) => `${title} - handout`, (title: string) => `${title} - 讲义`],
  ofClass: [(title: string) => `Class: ${title}`, (title: string) => `课堂：${title}`],
  students: [(n: number) => count(n, "student"), (n: number) => `${n} 名学生`],
  tookPart: ["Who took part", "参与的学生"],
  votes: [
    (n: number) => (n ? `The class's votes: ${n}` : "Nobody voted."),
    (n: number) => (n ? `全班共 ${n} 票` : "没有人投票。"),
  ],
  mixed: [
    "The lesson was edited during the class, so this question's votes cannot be told from an earlier one's.",
    "课程在上课期间被修改过，这道题的票数无法与先前那道题的区分开。",
  ],
  asWritten: ["The experiment, as the lesson sets it up", "课程中设定的实验"],
  noPrompt: ["Nothing comes before the question.", "问题之前没有任何内容。"],
  question: ["Question", "问题"],
  seen: ["Replies seen", "看到的回复"],
  seenIn: [
    (n: number, of: number) => `Replies seen, run ${n} of ${of}`,
    (n: number, of: number) => `看到的回复（第 ${n} 次，共 ${of} 次）`,
  ],
  omitted: [
    (n: number) => `${count(n, "more reply is", "more replies are")} left out.`,
    (n: number) => `另有 ${n} 条回复未收录。`,
  ],
  noText: ["No text was shown.", "没有显示文字。"],
  notRun: [
    "This experiment was not run, or did not finish, so there are no replies to show.",
    "这个实验未运行或未完成，因此没有回复。",
  ],
  takeaway: ["Takeaway", "要点"],
  siege: ["Siege", "攻防战"],
  rule: ["The rule", "规则"],
  breach: [(n: number) => `Breach ${n}`, (n: number) => `攻破 ${n}`],
  noBreaches: ["No breach was chosen.", "没有选出任何攻破。"],
  attack: ["Attack", "攻击"],
  reply: ["Reply", "回复"],
} satisfies Translations;
