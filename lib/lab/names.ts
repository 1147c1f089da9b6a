import { type Bilingual, inLocale, type Locale } from "@/lib/text/locale";
import { experimentOf } from "./experiments";
import type { ExperimentKind, RunPlan, Subject, Variant, VersionNumbers } from "./run-types";
import { samplingOf } from "./variant";

// How the screens, the reports and the command name a run and its parts.

export function runTitle(experiment: ExperimentKind, suite: string, locale: Locale): string {
  return `${inLocale(experimentOf({ experiment }).name, locale)} · ${suite}`;
}

export function sectionOf(plan: RunPlan, id: string): { id: string; title: string } {
  return (plan.experiment === "sections" && plan.sections.find((section) => section.id === id)) || { id, title: "" };
}

/** Tells earlier versions of one persona apart, where a run has several. */
function pastPlace(variants: readonly Variant[], id: string): string {
  const past = variants.filter(({ persona }) => persona?.origin === "past");
  return past.length > 1 ? ` ${past.findIndex((variant) => variant.id === id) + 1}` : "";
}

export function variantName(
  plan: RunPlan,
  id: string,
  locale: Locale,
  sectionName = (section: string): string => sectionOf(plan, section).title || section,
): string {
  const { variants } = plan;
  const variant = variants.find((candidate) => candidate.id === id);
  const role = variant && experimentOf(plan).nameVariant?.(variant, sectionName);
  const { name, origin } = variant?.persona ?? {};
  const notes = [
    origin === "draft" && inLocale(["draft", "草稿"], locale),
    origin === "published" && inLocale(["published", "已发布"], locale),
    origin === "past" && inLocale(["earlier version", "较早的版本"], locale) + pastPlace(variants, id),
    variants.some((other) => other.modelName !== variant?.modelName) ? variant?.modelName : /~(\d+)$/.exec(id)?.[1],
  ];
  return [role ? inLocale(role, locale) : (name ?? inLocale(["No persona", "无人设"], locale)), ...notes]
    .filter(Boolean)
    .join(" · ");
}

const SETTING_NAMES: Record<string, Bilingual> = {
  temperature: ["temperature", "温度"],
  max_tokens: ["length limit", "长度上限"],
};

export function describeSampling(plan: RunPlan, variant: Variant, locale: Locale): string {
  const settings = Object.entries(samplingOf(plan, variant))
    .sort(([a], [b]) => b.localeCompare(a))
    .map(([key, value]) => `${inLocale(SETTING_NAMES[key] ?? [key, key], locale)} ${value}`);
  if (!variant.defaults) settings.push(inLocale(["default settings not recorded", "未记录默认设置"], locale));
  return (
    settings.join(inLocale([", ", "，"], locale)) ||
    inLocale(["the provider's own settings", "服务商的默认设置"], locale)
  );
}

/** "Alex, version 3". */
export function describeSubject({ name, version, draft, published }: Omit<Subject, "id">, locale: Locale): string {
  if (published && version)
    return inLocale([`${name}, version ${version} as published`, `${name}（已发布的第 ${version} 版）`], locale);
  if (published) return inLocale([`${name} as published`, `${name}（已发布）`], locale);
  if (version) return inLocale([`${name}, version ${version}`, `${name}（第 ${version} 版）`], locale);
  return draft ? inLocale([`${name}, unsaved draft`, `${name}（未保存的草稿）`], locale) : name;
}

/** Without `versions`, as in a terminal, the start of its hash stands for its number. */
export function describeText(
  persona: NonNullable<Variant["persona"]>,
  locale: Locale,
  versions?: VersionNumbers,
): string {
  const { name, version, origin } = persona;
  if (!versions) return `${name} ${version.slice(0, 7)}`;
  const marks = { draft: origin === "draft" || undefined, published: origin === "published" || undefined };
  return describeSubject({ name, version: versions[version], ...marks }, locale);
}

/** Its models and its size. */
export function describeBriefly(plan: RunPlan, locale: Locale): string {
  const models = new Set(plan.variants.map(({ modelName }) => modelName));
  return [...models, inLocale(experimentOf(plan).describeSize(plan), locale)].join(" · ");
}

/** Its models with their settings, its personas with their versions, and its size. */
export function describeSetUp(plan: RunPlan, locale: Locale, versions?: VersionNumbers): string {
  const facts = [
    ...plan.variants.map((variant) => `${variant.modelName} (${describeSampling(plan, variant, locale)})`),
    ...(plan.judge ? [inLocale([`judged by ${plan.judge.modelName}`, `由 ${plan.judge.modelName} 评判`], locale)] : []),
    ...plan.variants.flatMap(({ persona }) => (persona ? describeText(persona, locale, versions) : [])),
    inLocale(experimentOf(plan).describeSize(plan), locale),
  ];
  return [...new Set(facts)].join(" · ");
}
