import type { Translations } from "../locale";

export const commonText = {
  cancel: ["Cancel", "取消"],
  close: ["Close", "关闭"],
  copy: ["Copy", "复制"],
  copied: ["Copied", "已复制"],
  delete: ["Delete", "删除"],
  find: ["Search", "搜索"],
  noMatch: ["Nothing matches.", "没有匹配项。"],
  unlisted: [
    (count: string) => `${count} more. Type to find them.`,
    (count: string) => `还有 ${count} 项，输入文字即可查找。`,
  ],
  loading: ["Loading…", "加载中…"],
  rename: ["Rename", "重命名"],
  retry: ["Retry", "重试"],
  save: ["Save", "保存"],
  undo: ["Undo", "撤销"],
  tokens: [(count: string) => `${count} token${count === "1" ? "" : "s"}`, (count: string) => `${count} token`],
} satisfies Translations;
