import { type Bilingual, inLocale, type Locale } from "@/lib/text/locale";
import type { CheckKind } from "./checks/kinds";
import type { Difference, RunPlan, Trial, VariantResult } from "./run-types";
import type { Interval } from "./statistics";
import type { Check } from "./suite-types";

// The Lab's words for its own data, shared by the screens and the HTML report.

export const CHECK_NAMES: Record<CheckKind, Bilingual> = {
  equals: ["equals", "等于"],
  contains: ["contains", "包含"],
  icontains: ["contains, in any case", "包含（不分大小写）"],
  "contains-any": ["contains one of", "包含其一"],
  "contains-all": ["contains all of", "全部包含"],
  "icontains-any": ["contains one of, in any case", "包含其一（不分大小写）"],
  "icontains-all": ["contains all of, in any case", "全部包含（不分大小写）"],
  word: ["has the word", "含有词"],
  "starts-with": ["starts with", "开头是"],
  "ends-with": ["ends with", "结尾是"],
  regex: ["matches the pattern", "匹配正则"],
  "is-json": ["is JSON", "是 JSON"],
  "word-count": ["words", "字词数"],
  "bullet-count": ["bullets", "列表项数"],
  language: ["language", "语言"],
  "llm-rubric": ["model-judged", "由模型评判"],
};

function describeValue(value: unknown): string {
  if (Array.isArray(value)) return value.map(describeValue).join(" ");
  if (typeof value !== "object" || !value) return value === undefined ? "" : `“${value}”`;
  const { min, max }: { min?: number; max?: number } = value;
  if (min === undefined || max === undefined) return min === undefined ? `≤ ${max}` : `≥ ${min}`;
  return min === max ? `= ${min}` : `${min}–${max}`;
}

export function describeCheck({ type, value }: Check, locale: Locale): string {
  // Letter case is a detail that a column's title can do without.
  const name = CHECK_NAMES[type.replace(/^not-/, "").replace(/^icontains/, "contains") as CheckKind];
  const not = type.startsWith("not-") ? inLocale(["not: ", "不可："], locale) : "";
  return `${not}${name ? inLocale(name, locale) : type} ${describeValue(value)}`.trim();
}

const points = (share: number): number => Math.round(share * 100) || 0;
export const signed = (share: number): string => `${points(share) > 0 ? "+" : ""}${points(share)}`.replace("-", "−");
export const percent = (share: number): string => `${points(share)}%`;

export function describeRate(rate: Interval | null): string {
  return rate ? `${percent(rate.value)} [${points(rate.low)}, ${points(rate.high)}]` : "–";
}

export function describeRateOf({ rate, unchecked }: VariantResult, locale: Locale): string {
  return !rate && unchecked ? inLocale(STATUS_NAMES.unchecked, locale) : describeRate(rate);
}

export function describeDifference(difference: Interval | null): string {
  return difference ? `${signed(difference.value)} [${signed(difference.low)}, ${signed(difference.high)}]` : "–";
}

export function verdictOn({ verdict }: Difference, from: string, to: string, locale: Locale): string {
  const texts: Record<Difference["verdict"], Bilingual> = {
    higher: [`${to} passes more often than ${from}.`, `“${to}”的通过率高于“${from}”。`],
    lower: [`${to} passes less often than ${from}.`, `“${to}”的通过率低于“${from}”。`],
    unclear: [`Not enough evidence that ${to} and ${from} differ.`, `证据不足，无法判断“${to}”与“${from}”有差别。`],
  };
  return inLocale(texts[verdict], locale);
}

export const STATUS_NAMES: Record<Trial["status"], Bilingual> = {
  pass: ["Passed", "通过"],
  fail: ["Failed", "未通过"],
  cut: ["Cut", "截断"],
  filtered: ["Filtered", "被过滤"],
  error: ["Error", "出错"],
  unchecked: ["Not checked", "未检查"],
  chatter: ["Not checked", "未检查"],
};

const ENDINGS = {
  limit: ["it reached the reply limit", "达到了回复上限"],
  filter: ["the provider's filter stopped it", "被服务商的内容过滤拦下"],
} as const;

export function describeStatus({ status, ending }: Trial, locale: Locale): string {
  const cause = ending && ending !== "fault" && inLocale(ENDINGS[ending], locale);
  return [inLocale(STATUS_NAMES[status], locale), cause].filter(Boolean).join(" · ");
}

export function errorOf({ error, errorZh = error }: Trial, locale: Locale): string | undefined {
  return inLocale([error, errorZh], locale);
}

export function questionOf({ suite }: RunPlan, { question, everyday }: Trial, locale: Locale): string {
  return everyday ? inLocale(["(an everyday turn)", "（日常对话）"], locale) : (suite.tests[question]?.question ?? "");
}

export const counted = (count: number, one: string, many = `${one}s`): string => `${count} ${count === 1 ? one : many}`;
