import type { Translations } from "../locale";

export const publishEntryText = {
  publish: ["Publish", "发布"],
  publishing: ["Publish…", "发布…"],
  published: ["Published", "已发布"],
  publishedPersonas: ["Published personas and their conversations", "已发布的人设和访客对话"],
  manage: [(name: string) => `Published: ${name}`, (name: string) => `已发布：${name}`],
  deleteLive: ["Delete and take off the air", "删除并下线"],
  deleteWarning: [
    (name: string) =>
      `${name} is published. In the trash it goes off the air at once: its page, widget, keys and channels stop answering. Restoring it brings them back.`,
    (name: string) =>
      `“${name}”已发布。移到回收站后会立即下线：访客页面、网页挂件、密钥和渠道都不再回答。恢复后会重新上线。`,
  ],
  backOnAir: ["It is on the air again.", "它已重新上线。"],
  purgeWarning: [
    "A persona that was published loses its address, keys, channels and visitors' conversations.",
    "发布过的人设会失去它的地址、密钥、渠道和访客对话。",
  ],
} satisfies Translations;
