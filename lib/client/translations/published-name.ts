import type { Translations } from "../locale";

export const publishedNameText = {
  published: [(name: string) => `${name} (published)`, (name: string) => `${name}（已发布）`],
  lead: ["You are trying it as visitors get it.", "你正在试用访客得到的版本。"],
  notPublished: [
    "This persona is not published now. Choose another above.",
    "这个人设目前没有发布，请在上方另选一个。",
  ],
} satisfies Translations;
