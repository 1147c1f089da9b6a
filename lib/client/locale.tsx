"use client";

import { createContext, use, useContext } from "react";
import { inLocale, type Locale, parseLocale } from "@/lib/text/locale";
import { offline } from "./api";
import { loadPhrases } from "./phrase-packs";

/** A phrase is a string, or a function where it holds values. */
type Phrase = string | ((...values: never[]) => string);
export type Translations = Record<string, readonly [english: Phrase, chinese: Phrase]>;
export type Text<T extends Translations> = { [Key in keyof T]: T[Key][0] };

export const LocaleContext = createContext<Locale>("en");

export function useLocale(): Locale {
  return useContext(LocaleContext);
}

const resolved: Record<Locale, WeakMap<Translations, unknown>> = { en: new WeakMap(), zh: new WeakMap() };

function isFilled(translations: Translations, locale: Locale): boolean {
  const [pair] = Object.values(translations);
  return pair !== undefined && inLocale(pair, locale) !== undefined;
}

const TRY_AGAIN_AFTER_MS = 1000;
const downloads: Record<Locale, WeakMap<Translations, Promise<boolean>>> = { en: new WeakMap(), zh: new WeakMap() };

/** Only for a table that was once read too early. It is kept, since a draw that suspended must `use` it again. */
function downloadOf(translations: Translations, locale: Locale): Promise<boolean> | undefined {
  const known = downloads[locale];
  if (!known.has(translations) && !isFilled(translations, locale)) {
    const download = loadPhrases(locale);
    known.set(translations, download);
    // Not at once, or React, which draws again straight away, would ask without end.
    download.then((isLoaded) => isLoaded || setTimeout(() => known.delete(translations), TRY_AGAIN_AFTER_MS));
  }
  return known.get(translations);
}

/** The one way to read a table. It suspends while the table's phrases are on their way, as on going to a new page. */
export function useText<T extends Translations>(translations: T): Text<T> {
  const locale = useLocale();
  const cache = resolved[locale];
  const download = cache.has(translations) ? downloads[locale].get(translations) : downloadOf(translations, locale);
  if (download && !use(download)) throw offline();
  if (!cache.has(translations)) {
    const entries = Object.entries(translations).map(([key, pair]) => [key, inLocale(pair, locale)]);
    cache.set(translations, Object.fromEntries(entries));
  }
  return cache.get(translations) as Text<T>;
}

/** Code that loads on demand, once the phrases that it needs are here too. */
export async function withPhrases<T>(code: Promise<T>): Promise<T> {
  const loaded = await code;
  if (typeof document !== "undefined" && !(await loadPhrases(parseLocale(document.documentElement.lang))))
    throw offline();
  return loaded;
}
