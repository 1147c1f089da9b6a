export type Locale = "en" | "zh";

/** One sentence in both languages, side by side so that neither is forgotten. */
export type Bilingual = readonly [english: string, chinese: string];

export function inLocale<T>(pair: readonly [T, T], locale: Locale): T {
  return locale === "zh" ? pair[1] : pair[0];
}

/** Takes an Accept-Language header or a single tag; the first language that we speak wins. */
export function parseLocale(languages: string | null | undefined): Locale {
  return /(?:^|,)\s*(en|zh)(?![a-z])/i.exec(languages ?? "")?.[1]?.toLowerCase() === "zh" ? "zh" : "en";
}
