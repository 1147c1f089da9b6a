import type { Translations } from "../locale";

export const paletteText = {
  find: ["Type a command, a persona or a chat", "输入命令、人设或对话"],
  nothing: ["Nothing matches.", "没有匹配项。"],
  action: ["Action", "操作"],
  page: ["Page", "页面"],
  persona: ["New chat with", "用此人设新建对话"],
  chat: ["Chat", "对话"],
  inspect: ["Inspect the next request", "查看下一次请求"],
  nextTheme: ["Change the theme", "切换主题"],
  workbench: ["Message workbench", "消息工作台"],
  shortcuts: ["Keyboard shortcuts", "键盘快捷键"],
  openPalette: ["Open the command palette", "打开命令面板"],
  showShortcuts: ["Show this list", "显示此列表"],
  newChat: ["New chat", "新对话"],
  send: ["Send", "发送"],
  newLine: ["New line", "换行"],
  recall: ["Earlier input", "之前的输入"],
  complete: ["Commands and skills; teams", "命令与技能；团队"],
  escape: ["Stop the reply, or close a dialog", "停止回复，或关闭对话框"],
  save: ["Save the persona, in the editor", "在编辑器中保存人设"],
  present: ["Back and on, while presenting a lesson", "演示课程时后退、前进"],
} satisfies Translations;
