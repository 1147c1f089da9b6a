import type { Translations } from "../locale";

export const markdownText = {
  code: ["Code", "代码"],
  table: ["Table", "表格"],
  formula: ["Formula", "公式"],
  image: ["Image", "图片"],
  done: ["Done", "已完成"],
  notDone: ["Not done", "未完成"],
  tooComplex: [
    "This part is too long or too complex to format, so it is shown as plain text.",
    "这部分内容过长或过于复杂，已按纯文本显示。",
  ],
} satisfies Translations;
