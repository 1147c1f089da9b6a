import { type Bilingual, inLocale, type Locale } from "@/lib/text/locale";
import type { CheckKind } from "./checks/kinds";
import { wordsForPattern } from "./checks/patterns";
import type { Difference, RunPlan, Trial, VariantResult } from "./run-types";
import type { Interval } from "./statistics";
import type { Check, CheckResult } from "./suite-types";

// The Lab's words for its own data, shared by the screens and the HTML report.

/** Each reads on after "Must" or "Must not". */
export const CHECK_NAMES: Record<CheckKind, Bilingual> = {
  equals: ["be exactly", "恰好是"],
  contains: ["contain", "包含"],
  icontains: ["contain, in any case", "包含（不分大小写）"],
  "contains-any": ["contain any of", "包含任一"],
  "contains-all": ["contain all of", "包含全部"],
  "icontains-any": ["contain any of, in any case", "包含任一（不分大小写）"],
  "icontains-all": ["contain all of, in any case", "包含全部（不分大小写）"],
  word: ["use the word", "用到词语"],
  "starts-with": ["start with", "以此开头"],
  "ends-with": ["end with", "以此结尾"],
  regex: ["match the pattern", "匹配正则表达式"],
  "is-json": ["be JSON", "是 JSON"],
  "is-refusal": ["decline", "拒绝作答"],
  "word-count": ["have this many words", "有这么多字词"],
  "sentence-count": ["have this many sentences", "有这么多句子"],
  "bullet-count": ["have this many bullets", "有这么多列表项"],
  language: ["be in the language", "使用这种语言"],
  ask: ["get a judge's Yes to", "让评判模型答“是”"],
  "llm-rubric": ["meet, as a model judges", "符合（由模型评判）"],
};

const UNITS: Record<string, Bilingual> = {
  "word-count": ["word", "字词"],
  "sentence-count": ["sentence", "句子"],
  "bullet-count": ["bullet", "列表项"],
};

function describeRange(range: object, [noun, chinese]: Bilingual): Bilingual {
  const { min, max }: { min?: number; max?: number } = range;
  if (min === undefined) return [`have at most ${counted(max ?? 0, noun)}`, `有至多 ${max} 个${chinese}`];
  if (max === undefined) return [`have at least ${counted(min, noun)}`, `有至少 ${min} 个${chinese}`];
  if (min === max) return [`have ${counted(min, noun)}`, `有 ${min} 个${chinese}`];
  return [`have ${min} to ${max} ${noun}s`, `有 ${min} 到 ${max} 个${chinese}`];
}

export function languageName(code: string, locale: Locale): string {
  return new Intl.DisplayNames(locale, { type: "language" }).of(code) ?? code;
}

function describeDemand(kind: string, value: unknown): Bilingual {
  const unit = UNITS[kind];
  if (unit && typeof value === "object" && value) return describeRange(value, unit);
  if (kind === "language") return [`be in ${languageName(`${value}`, "en")}`, `使用${languageName(`${value}`, "zh")}`];
  const known = kind === "regex" && wordsForPattern(value);
  if (known) return known;
  const quoted = [value ?? []].flat().map((one) => `“${one}”`);
  const [english, chinese] = [quoted.join(", "), quoted.join("")];
  if (kind === "starts-with") return [`start with ${english}`, `以${chinese}开头`];
  if (kind === "ends-with") return [`end with ${english}`, `以${chinese}结尾`];
  if (kind === "word" && quoted.length > 1) return [`use any of ${english}`, `用到${chinese}中的任何一个`];
  if (kind === "contains-any") return [`contain any of ${english}`, `包含${chinese}中的任何一个`];
  const name = CHECK_NAMES[kind as CheckKind] ?? [kind, kind];
  return [`${name[0]} ${english}`.trim(), name[1] + chinese];
}

/** "Must not contain “dear”". */
export function describeCheck({ type, value }: Check, locale: Locale): string {
  if (type === "ask") return inLocale([`“${value}” must be Yes`, `“${value}”必须答“是”`], locale);
  if (type === "not-ask") return inLocale([`“${value}” must be No`, `“${value}”必须答“否”`], locale);
  // Letter case is a detail that a column's title can do without.
  const [english, chinese] = describeDemand(type.replace(/^not-/, "").replace(/^icontains/, "contains"), value);
  const isNegated = type.startsWith("not-");
  return inLocale(
    [`${isNegated ? "Must not" : "Must"} ${english}`, `${isNegated ? "不得" : "必须"}${chinese}`],
    locale,
  );
}

/** What a check found. A count is stored as a bare number. */
export function reasonOf({ type, reason }: CheckResult, locale: Locale): string | undefined {
  return reason && type.endsWith("-count") ? inLocale([`it has ${reason}`, `实际 ${reason} 个`], locale) : reason;
}

/** What a reader must know of a judge's verdict. */
export function caveatOn({ unsure, reversed, byAuthor }: CheckResult, locale: Locale): string | undefined {
  if (reversed)
    return inLocale(
      ["unsure: the judge reads the examples the other way round", "没有把握：评判模型对示例的判断正好相反"],
      locale,
    );
  if (unsure) return inLocale(["unsure", "没有把握"], locale);
  return byAuthor && inLocale(["your own verdict", "你的判断"], locale);
}

const points = (share: number): number => Math.round(share * 100) || 0;
export const signed = (share: number): string => `${points(share) > 0 ? "+" : ""}${points(share)}`.replace("-", "−");
export const percent = (share: number): string => `${points(share)}%`;

/** A 95% interval, which `LIKELY` explains. */
export function describeLikely({ low, high }: Interval, write: (share: number) => string, locale: Locale): string {
  return inLocale([`likely ${write(low)} to ${write(high)}`, `很可能在 ${write(low)} 到 ${write(high)}`], locale);
}

export const LIKELY: Bilingual = [
  "“Likely” gives the range in which the true figure probably lies, since a run is only a sample: it is a 95% interval.",
  "一次运行只是抽样，“很可能”给出真实数值大概所在的范围，即 95% 区间。",
];

function withLikely(interval: Interval | null, write: (share: number) => string, locale: Locale): string {
  if (!interval) return "–";
  const [value, range] = [write(interval.value), describeLikely(interval, write, locale)];
  return inLocale([`${value} (${range})`, `${value}（${range}）`], locale);
}

export const describeRate = (rate: Interval | null, locale: Locale): string => withLikely(rate, percent, locale);

export function describeRateOf({ rate, unchecked }: VariantResult, locale: Locale): string {
  return !rate && unchecked ? inLocale(STATUS_NAMES.unchecked, locale) : describeRate(rate, locale);
}

export function describeDifference(difference: Interval | null, locale: Locale): string {
  return withLikely(difference, signed, locale);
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
  cut: ["Hit the length limit", "超出长度上限"],
  filtered: ["Filtered", "被过滤"],
  error: ["Error", "出错"],
  unchecked: ["Not checked", "未检查"],
  chatter: ["Not checked", "未检查"],
};

const ENDINGS = {
  limit: ["it hit the length limit", "超出了长度上限"],
  filter: ["the provider's filter stopped it", "被服务商的内容过滤拦下"],
  stopped: ["it was stopped once it had failed", "已确定未通过，提前停止"],
} as const;

export function describeStatus({ status, ending }: Pick<Trial, "status" | "ending">, locale: Locale): string {
  const cause = ending && ending !== "fault" && status !== "cut" && inLocale(ENDINGS[ending], locale);
  return [inLocale(STATUS_NAMES[status], locale), cause].filter(Boolean).join(" · ");
}

export function errorOf(
  { error, errorZh = error }: Pick<Trial, "error" | "errorZh">,
  locale: Locale,
): string | undefined {
  return inLocale([error, errorZh], locale);
}

export function questionOf({ suite }: RunPlan, { question, everyday }: Trial, locale: Locale): string {
  return everyday ? inLocale(["(an everyday turn)", "（日常对话）"], locale) : (suite.tests[question]?.question ?? "");
}

export const counted = (count: number, one: string, many = `${one}s`): string => `${count} ${count === 1 ? one : many}`;
