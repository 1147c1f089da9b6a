import type { Translations } from "../locale";

export const pinnedText = {
  badge: ["published", "已发布"],
  asPublished: ["As published", "已发布的版本"],
  oneVersion: ["One version", "某个历史版本"],
  published: [
    (file: string) =>
      `This is what visitors get, and it cannot be edited. It answers with the model that it was published with, unless you choose another. To change it, edit ${file} and publish again.`,
    (file: string) =>
      `这是访客得到的版本，不能编辑。除非你另选模型，它会用发布时的模型回答。要修改，请编辑 ${file} 后重新发布。`,
  ],
  version: [
    (file: string) => `This is one version of ${file}, and it cannot be edited.`,
    (file: string) => `这是 ${file} 的一个版本，不能编辑。`,
  ],
  useFile: [(file: string) => `Switch to ${file}`, (file: string) => `改用 ${file}`],
  text: ["Persona text, read-only", "人设文本（只读）"],
} satisfies Translations;
