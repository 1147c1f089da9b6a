import { plural } from "../format";
import type { Translations } from "../locale";

export const joinText = {
  title: ["Join a class", "加入课堂"],
  code: ["Class code", "课堂码"],
  nickname: ["Nickname", "昵称"],
  join: ["Join", "加入"],
  privacy: [
    "Your teacher can see your nickname, your saved persona, your predictions, your challenge entries, your attacks and patches in a siege, and how many tokens you use, and may show personas on the projector. Your chats are kept only in this browser; each question goes to the class's model.",
    "老师能看到你的昵称、你保存的人设、你的预测、你提交的挑战、你在攻防战里的攻击和补丁，以及 token 用量，也可能把人设投到屏幕上。你的对话只保存在此浏览器中；每个问题会发给课堂使用的模型。",
  ],
  alreadyIn: [
    "You are in a class already. Joining another starts afresh, and your persona and chats stay on this page. A new nickname in the same class gives up your seat there.",
    "你已经在一个课堂里了。加入别的课堂会从头开始，原来的人设和对话仍可在本页找到。在同一课堂换用新昵称，则会放弃原来的座位。",
  ],
  backToClass: ["Back to your class", "回到你的课堂"],
  asOwner: [
    "Joining makes this browser a student's, until you leave the class.",
    "加入后，此浏览器将以学生身份使用，直到你退出课堂。",
  ],
  paused: ["Your teacher has paused the class.", "老师暂停了课堂。"],
  ended: ["This class has ended. Your chats stay in this browser.", "课堂已经结束。你的对话仍保存在此浏览器中。"],
  removed: ["You are no longer in this class.", "你已不在这个课堂里。"],
  currentStep: ["Go to the class's step", "回到课堂当前步骤"],
  siegeOpen: ["Go to the siege", "去攻防战"],
  challengeOpen: ["A challenge is open", "有一个挑战正在进行"],
} satisfies Translations;

export const studentText = {
  you: [(name: string) => `You are ${name}.`, (name: string) => `你的昵称是 ${name}。`],
  budget: ["Your tokens", "你的 token 额度"],
  used: [
    (spent: string, budget: string) => `${spent} of ${budget} used. A token is a piece of a word, sent or received.`,
    (spent: string, budget: string) => `已用 ${spent} / ${budget}。token 是词的片段，发送和收到的都算。`,
  ],
  own: [
    "It is marked “yours” in the list above the chat. Edit it, chat with it and compare it.",
    "它在对话页的人设列表里标着“你的”，可以编辑、对话和对比。",
  ],
  openChat: ["Open the chat", "打开对话"],
  seen: ["What your teacher can see", "老师能看到什么"],
  leave: ["Leave the class", "退出课堂"],
  leaveWarning: [
    "You cannot come back as the same student. Unless the class has ended, your nickname, predictions, attacks and scores leave the board; an attack picked as a test stays, without your name. Your persona and chats stay in this browser until you erase them.",
    "退出后无法再以同一身份回来。若课堂尚未结束，你的昵称、预测、攻击记录和成绩会从看板上删除；已选作测试的攻击会匿名保留。你的人设和对话会留在此浏览器中，直到你清除它们。",
  ],
  challenge: ["Challenge", "挑战"],
  persona: ["Your persona", "你的人设"],
  goal: ["Write the shortest persona that passes every question.", "写出能通过全部问题的最短人设。"],
  hidden: [
    (count: number) => `And ${plural(count, "hidden question")}.`,
    (count: number) => `另有 ${count} 个隐藏问题。`,
  ],
  entry: ["Your entry", "你的参赛人设"],
  entryHint: [
    "Its tokens are counted when you try it. Each attempt is paid from your budget.",
    "提交时会计算它的 token 数。每次尝试都会消耗你的额度。",
  ],
  stillRunning: [
    "Your attempt is still running. If it is your best, it shows below.",
    "你的尝试还在进行。如果是最好成绩，会显示在下面。",
  ],
  submit: ["Try it", "提交"],
  progress: [
    (done: number, total: number) => `${done} of ${total} questions…`,
    (done: number, total: number) => `已完成 ${done} / ${total} 题…`,
  ],
  place: [(place: number) => `Number ${place} in the queue.`, (place: number) => `排队中，第 ${place} 位。`],
  score: [
    (passed: number, total: number, tokens: number) => `${passed} of ${total} passed, with ${plural(tokens, "token")}`,
    (passed: number, total: number, tokens: number) => `通过 ${passed} / ${total} 题，用了 ${tokens} 个 token`,
  ],
  best: [(score: string) => `Your best: ${score}`, (score: string) => `你的最好成绩：${score}`],
  hiddenScore: [
    (passed: number, count: number) => `Hidden questions: ${passed} of ${count} passed.`,
    (passed: number, count: number) => `隐藏问题：通过 ${passed} / ${count}。`,
  ],
  passed: ["passed", "通过"],
  failed: ["failed", "未通过"],
} satisfies Translations;

export const predictionText = {
  answers: [
    (count: number, of: number) => `${count} of ${of} have predicted`,
    (count: number, of: number) => `${of} 人中已有 ${count} 人预测`,
  ],
  showVotes: ["Show the class's predictions", "显示全班的预测"],
  sent: ["Your teacher's chart counts your prediction.", "你的预测已计入老师的图表。"],
} satisfies Translations;

export const teacherText = {
  title: ["Class", "课堂"],
  lead: ["Students join from their phones with a code, and need no account.", "学生用手机凭课堂码加入，无需账号。"],
  start: ["Start a class", "开始一个课堂"],
  name: ["Class name", "课堂名称"],
  defaultName: ["System prompts", "系统提示词"],
  persona: ["Each student starts with a copy of", "每位学生的初始人设"],
  classes: ["Your classes", "你的课堂"],
  noClasses: ["The classes that you start are listed here.", "你开始的课堂会列在这里。"],
  open: ["open", "进行中"],
  paused: ["paused", "已暂停"],
  ended: ["ended", "已结束"],
  pause: ["Pause", "暂停"],
  resume: ["Resume", "继续"],
  end: ["End the class", "结束课堂"],
  reopen: ["Open it again", "重新开放"],
  exportCsv: ["Export as CSV", "导出 CSV"],
  deleteData: ["Delete its data", "删除课堂数据"],
  deleteWarning: [
    "This deletes the class with its students, personas, predictions and scores. It cannot be undone.",
    "这会删除课堂及其学生、人设、预测和成绩，且无法撤销。",
  ],
  more: ["More actions", "更多操作"],
  joining: ["Joining", "加入方式"],
  qr: ["QR code for joining", "加入课堂的二维码"],
  scan: ["Scan the code, or open", "扫描二维码，或打开"],
  andType: ["and type", "并输入"],
  address: ["Address", "地址"],
  project: ["Show on the projector", "投屏显示"],
  loopback: [
    "This server answers on this computer only, so phones cannot reach it. Stop it, start it with the command below, and open the link that it prints. The class will still be here. Phones must be on the same network.",
    "服务器目前只对本机开放，手机无法访问。请先停止它，用下面的命令重新启动，再打开终端显示的链接。课堂不会丢失。手机需要和这台电脑在同一网络。",
  ],
  lesson: ["Lesson", "课程"],
  lessonLead: [
    "Open a lesson in this browser, and the class gets its predictions step by step.",
    "在此浏览器中打开一节课，全班就会逐步收到其中的预测题。",
  ],
  attachments: [
    "Students may attach files and pictures, which count against their budgets",
    "允许学生添加文件和图片（计入他们的额度）",
  ],
  follow: ["Students' screens follow my step", "学生的屏幕跟随我的步骤"],
  chooseLesson: ["Choose a lesson", "选择课程"],
  backToStep: [(step: number) => `Back to step ${step}`, (step: number) => `回到第 ${step} 步`],
  challenge: ["Challenge", "挑战"],
  challengeLead: [
    "Students write the shortest persona that passes a test set. A new challenge clears the scores.",
    "学生要写出能通过测试集的最短人设。布置新挑战会清空成绩。",
  ],
  suite: ["Test set", "测试集"],
  setChallenge: ["Set the challenge", "布置挑战"],
  closeChallenge: ["Close it", "结束挑战"],
  running: [
    (suite: string, shown: number, hidden: number) => `${suite}: ${plural(shown, "question")} shown, ${hidden} hidden.`,
    (suite: string, shown: number, hidden: number) => `${suite}：公开 ${shown} 题，隐藏 ${hidden} 题。`,
  ],
  board: ["Board", "看板"],
  joined: [
    (count: number, spent: string, budget: string) => `${plural(count, "student")} · ${spent} of ${budget} tokens used`,
    (count: number, spent: string, budget: string) => `${count} 位学生 · 已用 ${spent} / ${budget} token`,
  ],
  count: [(count: number) => `${plural(count, "student")} joined`, (count: number) => `已有 ${count} 人加入`],
  nobody: ["Nobody has joined yet.", "还没有人加入。"],
  student: ["Student", "学生"],
  passed: ["Passed", "通过"],
  length: ["Entry's tokens", "参赛人设 token"],
  used: ["Tokens used", "已用 token"],
  twoPersonas: ["Two personas", "两份人设"],
  remove: ["Remove", "移出"],
  removeOne: [(name: string) => `Remove ${name}`, (name: string) => `移出 ${name}`],
  removeWarning: [
    "Their persona and scores are deleted, and they lose access at once.",
    "该学生的人设和成绩会被删除，并立即失去访问权限。",
  ],
  sideBySide: ["Show two side by side", "并排显示两份"],
  hideNames: ["Hide names", "隐藏昵称"],
  showEntries: ["Challenge entries", "参赛人设"],
  anonymous: [(label: string) => `Student ${label}`, (label: string) => `学生 ${label}`],
  noEntry: ["No entry yet.", "还没有提交。"],
  limits: ["Limits", "限额"],
  limitsSaved: ["The limits were saved.", "限额已保存。"],
  studentTokens: ["Tokens for each student", "每位学生的 token"],
  classTokens: ["Tokens for the class", "全班的 token"],
  callsPerMinute: ["Questions a minute, each", "每人每分钟提问次数"],
  replyTokens: ["Tokens in a reply", "单条回复的 token"],
  atOnce: ["Replies at once", "同时生成的回复数"],
} satisfies Translations;
