import type { Locale } from "@/lib/text/locale";

// In a production build, the browser's tables of phrases start empty, and a script for one language fills them: see
// scripts/lib/split-phrases.mjs. On the server, in development and in unit tests, the tables are whole.

/** A pair lacks the phrase of a language that has not been loaded. */
type Table = Record<string, unknown[]>;

declare global {
  var phrasePacks: Partial<Record<Locale, Record<string, Table>>> | undefined;
}

const tables: Record<string, Table> = {};

/** The table, with every language that has arrived. The build puts a call to this in the place of each table. */
export function packedTable(key: string): Table {
  tables[key] ??= {};
  const table = tables[key];
  for (const pack of Object.values(globalThis.phrasePacks ?? {}))
    for (const [name, pair] of Object.entries(pack[key] ?? {})) table[name] = Object.assign(table[name] ?? [], pair);
  return table;
}

/** Undefined where the tables are whole. */
export function packAddress(locale: Locale): string | undefined {
  const version = process.env.NEXT_PUBLIC_PHRASES;
  return version ? `/_next/static/phrases/${locale}-${version}.js` : undefined;
}

export function hasPhrases(locale: Locale): boolean {
  return typeof document === "undefined" || !packAddress(locale) || Boolean(globalThis.phrasePacks?.[locale]);
}

/** Resolves to whether the language can now be shown. */
export async function loadPhrases(locale: Locale): Promise<boolean> {
  if (!hasPhrases(locale)) {
    const script = Object.assign(document.createElement("script"), { src: packAddress(locale) });
    await new Promise((resolve) => {
      script.onload = script.onerror = resolve;
      document.head.append(script);
    });
    script.remove();
  }
  for (const key of Object.keys(tables)) packedTable(key);
  return hasPhrases(locale);
}
