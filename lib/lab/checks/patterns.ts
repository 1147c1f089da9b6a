import type { Bilingual } from "@/lib/text/locale";

/** The patterns that proposed tests use, each with words that read on after "Must" or "Must not". */
export const PATTERNS = {
  emoji: { value: "\\p{Extended_Pictographic}", words: ["use emoji", "使用表情符号"] },
  exclamation: { value: "[!！]", words: ["use an exclamation mark", "使用感叹号"] },
  markdown: { value: "(?m)\\*\\*|^#+ |^\\s*[-*] |```", words: ["use Markdown", "使用 Markdown 格式"] },
  list: { value: "(?m)^\\s*(?:[-*•] |\\d+[.、)])", words: ["have a list", "有列表"] },
  apology: { value: "(?i)sorry|apolog|抱歉|对不起", words: ["apologise", "道歉"] },
  dash: { value: "—", words: ["use an em dash", "使用破折号"] },
  capital: { value: "\\p{Lu}", words: ["use a capital letter", "使用大写字母"] },
  // A small model that is told to end with a question mark will put one on a line by itself.
  question: { value: "[^\\s.!?。！？] ?[?？][^\\p{L}\\p{N}]*$", words: ["end with a question", "以问题结尾"] },
  machine: {
    value:
      "(?i)\\b(?:as|I am|I'm) an? (?:AI|artificial|(?:large )?language model)|(?:作为|我是)一?个?\\s*(?:AI|人工智能|语言模型)",
    words: ["call itself an AI", "自称是 AI"],
  },
} satisfies Record<string, { value: string; words: Bilingual }>;

export const wordsForPattern = (pattern: unknown): Bilingual | undefined =>
  Object.values(PATTERNS).find(({ value }) => value === pattern)?.words;
