import type { Translations } from "../locale";

export const workbenchText = {
  workbench: ["Workbench", "工作台"],
  lead: [
    "Write every message yourself. The model gets exactly this list: no persona, no repair and no trimming.",
    "每条消息都由你来写。模型收到的就是这个列表：不加人设，不修补，不裁剪。",
  ],
  messages: ["Messages", "消息列表"],
  text: [(n: number) => `Text of message ${n}`, (n: number) => `第 ${n} 条消息的内容`],
  role: [(n: number) => `Role of message ${n}`, (n: number) => `第 ${n} 条消息的角色`],
  include: [(n: number) => `Send message ${n}`, (n: number) => `发送第 ${n} 条消息`],
  up: [(n: number) => `Move message ${n} up`, (n: number) => `上移第 ${n} 条消息`],
  down: [(n: number) => `Move message ${n} down`, (n: number) => `下移第 ${n} 条消息`],
  remove: [(n: number) => `Delete message ${n}`, (n: number) => `删除第 ${n} 条消息`],
  removed: ["The message is deleted.", "消息已删除。"],
  add: ["Add a message", "添加消息"],
  send: ["Send this list", "发送这个列表"],
  addReply: ["Add the reply to the list", "把回复加入列表"],
  nothingOn: ["Add a message, or switch one on.", "请添加或启用一条消息。"],
  wholeList: ["The whole list", "完整的列表"],
  without: [
    (numbers: number[]) => `Without ${numbers.length > 1 ? "messages" : "message"} ${numbers.join(", ")}`,
    (numbers: number[]) => `去掉第 ${numbers.join("、")} 条后`,
  ],
  reply: ["Reply", "回复"],
  sent: ["Messages sent", "发送的消息"],
} satisfies Translations;
