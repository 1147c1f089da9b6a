import type { Translations } from "../locale";

export const keptText = {
  nothing: ["Nothing is kept here.", "这里没有任何内容。"],
  restore: ["Restore", "恢复"],
  restoreOne: [(title: string) => `Restore ${title}`, (title: string) => `恢复“${title}”`],
  erase: ["Delete for good", "永久删除"],
  eraseOne: [(title: string) => `Delete ${title} for good`, (title: string) => `永久删除“${title}”`],
  empty: ["Empty", "全部清空"],
  showMore: ["Show more", "显示更多"],
  warnOne: [
    (title: string) => `“${title}” will be deleted for good. This cannot be undone.`,
    (title: string) => `“${title}”将被永久删除，无法撤销。`,
  ],
  warnAll: [
    (count: number) => `All ${count} will be deleted for good. This cannot be undone.`,
    (count: number) => `这 ${count} 项将全部永久删除，无法撤销。`,
  ],
} satisfies Translations;
