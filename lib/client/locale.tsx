"use client";

import { createContext, useContext } from "react";
import { inLocale, type Locale } from "@/lib/text/locale";

/** A phrase is a string, or a function where it holds values. */
type Phrase = string | ((...values: never[]) => string);
export type Translations = Record<string, readonly [english: Phrase, chinese: Phrase]>;
export type Text<T extends Translations> = { [Key in keyof T]: T[Key][0] };

export const LocaleContext = createContext<Locale>("en");

export function useLocale(): Locale {
  return useContext(LocaleContext);
}

const resolved: Record<Locale, WeakMap<Translations, unknown>> = { en: new WeakMap(), zh: new WeakMap() };

export function useText<T extends Translations>(translations: T): Text<T> {
  const locale = useLocale();
  const cache = resolved[locale];
  if (!cache.has(translations)) {
    const entries = Object.entries(translations).map(([key, pair]) => [key, inLocale(pair, locale)]);
    cache.set(translations, Object.fromEntries(entries));
  }
  return cache.get(translations) as Text<T>;
}
