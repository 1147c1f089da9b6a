import type { Locale } from "@/lib/text/locale";

/** To the second, since several versions may be saved within a minute. */
export function formatMoment(time: number, locale: Locale): string {
  return new Date(time).toLocaleString(locale, { dateStyle: "medium", timeStyle: "medium" });
}
