import type { Locale } from "@/lib/text/locale";

// Cookies, so that the server draws the first frame in the right language and colours.
export const LOCALE_COOKIE = "soulscope-locale";
export const THEME_COOKIE = "soulscope-theme";
export const SIDEBAR_COOKIE = "soulscope-sidebar";

export const THEMES = ["system", "light", "dark"] as const;
export type Theme = (typeof THEMES)[number];

export function parseTheme(value: string | undefined): Theme {
  return THEMES.find((theme) => theme === value) ?? "system";
}

export function languageTag(locale: Locale): string {
  return locale === "zh" ? "zh-CN" : "en";
}

function remember(name: string, value: string): void {
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API is absent over plain HTTP
  document.cookie = `${name}=${value}; path=/; max-age=31536000; samesite=lax`;
}

export function applyLocale(locale: Locale): void {
  document.documentElement.lang = languageTag(locale);
  remember(LOCALE_COOKIE, locale);
}

export function applyTheme(theme: Theme): void {
  document.documentElement.dataset.theme = theme;
  remember(THEME_COOKIE, theme);
}

export function rememberSidebar(collapsed: boolean): void {
  remember(SIDEBAR_COOKIE, collapsed ? "collapsed" : "open");
}
