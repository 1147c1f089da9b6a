import { formatCount, plural } from "../format";
import type { Translations } from "../locale";

/** A Latin name takes a space between it and the Chinese around it. */
const spaced = (sentence: string): string =>
  sentence.replace(/(?<=\p{sc=Han})(?=[A-Za-z\d])|(?<=[A-Za-z\d])(?=\p{sc=Han})/gu, " ");
const inSentence = (label: string): string => label.replace(/^The bare/, "the bare");

export const differenceText = {
  noPersona: ["The bare model", "无人设的模型"],
  draft: ["draft", "草稿"],
  past: ["earlier version", "较早的版本"],
  column: [(place: number) => `column ${place}`, (place: number) => `第 ${place} 栏`],
  noted: [(name: string, note: string) => `${name} (${note})`, (name: string, note: string) => `${name}（${note}）`],
  between: [" ", ""],
  same: ["The replies are the same.", "各条回复完全相同。"],
  alike: [
    (least: number, most: number) =>
      `The replies are about as long: ${least === most ? "" : `${formatCount(least)} to `}${plural(most, "word")}.`,
    (least: number, most: number) => `各条回复长短相近：${least === most ? "" : `${least} 到 `}${most} 个字词。`,
  ],
  atLeast: [(count: string) => `at least ${count}`, (count: string) => `至少 ${count}`],
  shorter: [
    (short: string, least: number, long: string, most: string) =>
      `${short} wrote ${plural(least, "word")}, and ${inSentence(long)} ${most}.`,
    (short: string, least: number, long: string, most: string) =>
      spaced(`${short}写了 ${least} 个字词，${long}写了${most} 个。`),
  ],
  name: [
    (label: string, name: string) => `Only ${inSentence(label)}'s reply says “${name}”.`,
    (label: string, name: string) => spaced(`只有${label}的回复说到了“${name}”。`),
  ],
  cost: [
    (name: string, tokens: string) => `${name} costs ${tokens} tokens in every request.`,
    (name: string, tokens: string) => spaced(`${name}在每次请求中占 ${tokens} 个 token。`),
  ],
} satisfies Translations;
