import type { Locale } from "@/lib/text/locale";

export const formatTime = (at: number, locale: Locale): string =>
  new Date(at).toLocaleString(locale, { dateStyle: "medium", timeStyle: "short" });
