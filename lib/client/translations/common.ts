import type { Translations } from "../locale";

export const commonText = {
  cancel: ["Cancel", "取消"],
  close: ["Close", "关闭"],
  copy: ["Copy", "复制"],
  copied: ["Copied", "已复制"],
  delete: ["Delete", "删除"],
  loading: ["Loading…", "加载中…"],
  rename: ["Rename", "重命名"],
  retry: ["Retry", "重试"],
  save: ["Save", "保存"],
  undo: ["Undo", "撤销"],
  tokens: [(count: string) => `${count} tokens`, (count: string) => `${count} token`],
} satisfies Translations;
