import type { Translations } from "../locale";

export const publishedNameText = {
  published: [(name: string) => `${name} (published)`, (name: string) => `${name}（已发布）`],
} satisfies Translations;
