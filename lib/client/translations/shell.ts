import type { Translations } from "../locale";

export const shellText = {
  pages: ["Pages", "页面"],
  morePages: ["More pages", "更多页面"],
  palette: ["Command palette", "命令面板"],
  chat: ["Chat", "对话"],
  personas: ["Personas", "人设"],
  compare: ["Compare", "对比"],
  lab: ["Lab", "实验室"],
  lessons: ["Lessons", "课程"],
  class: ["Class", "课堂"],
  joinInstead: ["A student? Join your class", "是学生？加入课堂"],
  settings: ["Settings", "设置"],
  otherLanguage: ["切换到中文", "Switch to English"],
  system: ["Theme: as the system", "主题：跟随系统"],
  light: ["Theme: light", "主题：浅色"],
  dark: ["Theme: dark", "主题：深色"],
  storageRefused: [
    "This browser refused to store your work, perhaps because its storage is full. You can go on, but export what you want to keep before you close this tab.",
    "浏览器拒绝保存数据，可能是存储空间已满。你可以继续使用，但关闭此标签页前请先导出要保留的内容。",
  ],
  exportChats: ["Export all chats", "导出全部对话"],
  notFound: ["There is no such page", "没有这个页面"],
  backToChat: ["Back to the chat", "回到对话"],
  teachersOnly: ["This page is your teacher's", "这是老师专用的页面"],
  backToClass: ["Back to your class", "回到你的课堂"],
  crashed: ["This page stopped working", "这个页面出错了"],
  crashedLead: [
    (reason: string) => `Your chats and drafts are stored. The cause: ${reason}`,
    (reason: string) => `你的对话和草稿都已保存。原因：${reason}`,
  ],
  reload: ["Reload", "重新加载"],
} satisfies Translations;
