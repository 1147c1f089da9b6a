import { plural } from "../format";
import type { Translations } from "../locale";

export const chatListText = {
  search: ["Search chats", "搜索对话"],
  noChats: ["Your chats will be listed here.", "你的对话会列在这里。"],
  noMatch: ["No chat holds those words.", "没有对话包含这些字词。"],
  searching: ["Searching…", "正在搜索…"],
  matches: [(count: number) => `Found in ${plural(count, "chat")}.`, (count: number) => `在 ${count} 个对话中找到。`],
  pinned: ["Pinned", "已置顶"],
  pin: ["Pin", "置顶"],
  unpin: ["Unpin", "取消置顶"],
  wasDeleted: ["This chat was deleted", "这个对话已被删除"],
  notHere: ["This chat is not in this browser", "此浏览器里没有这个对话"],
  notHereLead: [
    "It was deleted for good, or it has not been synced to here. If it arrives, it opens here.",
    "它已被永久删除，或者还没有同步到这里。一旦同步过来，就会在这里打开。",
  ],
  showMore: ["Show more", "显示更多"],
  today: ["Today", "今天"],
  thisWeek: ["Last 7 days", "最近 7 天"],
  older: ["Older", "更早"],
  actionsFor: [(title: string) => `Actions for ${title}`, (title: string) => `“${title}”的操作`],
  exportMarkdown: ["Export as Markdown", "导出为 Markdown"],
  exportJson: ["Export as JSON", "导出为 JSON"],
  saveHtml: ["Save as HTML", "保存为 HTML"],
  exportAll: ["Export all", "全部导出"],
  importChats: ["Import", "导入"],
  importBroken: [
    (name: string) => `The import of ${name} broke off when the page was left. Import it again to add the rest.`,
    (name: string) => `离开页面时，${name} 的导入中断了。再次导入即可补上其余对话。`,
  ],
  deleted: ["Moved to Deleted chats.", "已移至“已删除的对话”。"],
  deletedChats: ["Deleted chats", "已删除的对话"],
  deletedLead: [
    "These are kept, with their files and every version of each message, until you delete them for good.",
    "这些对话连同文件和每条消息的所有版本都会保留，直到你将其永久删除。",
  ],
} satisfies Translations;
