import type { Locale } from "@/lib/text/locale";

// In a production build, the browser's tables of phrases start empty, and scripts for one language fill them: see
// scripts/lib/phrase-packs.mjs. On the server, in development and in unit tests, the tables are whole.

/** What the chat page needs at once, and the rest. */
export const PACKS = ["first", "rest"] as const;
type Pack = (typeof PACKS)[number];

/** A pair lacks the phrase of a language that has not been loaded. */
type Table = Record<string, unknown[]>;

declare global {
  var phrasePacks: Partial<Record<`${Locale}-${Pack}`, Record<string, Table>>> | undefined;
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
export function packAddress(locale: Locale, pack: Pack): string | undefined {
  const version = process.env.NEXT_PUBLIC_PHRASES;
  return version ? `/_next/static/phrases/${locale}-${pack}-${version}.js` : undefined;
}

const packOf = (locale: Locale, pack: Pack) => globalThis.phrasePacks?.[`${locale}-${pack}`];

function isComplete(locale: Locale): boolean {
  return Object.keys(tables).every((key) => PACKS.some((pack) => packOf(locale, pack)?.[key]));
}

const running = new Map<string, Promise<unknown>>();

/** Settles when the script has run or failed. Those who ask meanwhile share the download. */
function runScript(src = ""): Promise<unknown> {
  const run =
    running.get(src) ??
    new Promise((resolve) => {
      const script = Object.assign(document.createElement("script"), { src, onload: resolve, onerror: resolve });
      document.head.append(script);
    }).finally(() => running.delete(src));
  running.set(src, run);
  return run;
}

/** Fills the tables of all the code that has loaded so far. Resolves to whether that worked. */
export async function loadPhrases(locale: Locale): Promise<boolean> {
  for (const pack of PACKS) {
    if (packOf(locale, pack) || isComplete(locale)) continue;
    await runScript(packAddress(locale, pack));
    if (!packOf(locale, pack)) return false;
    for (const key of Object.keys(tables)) packedTable(key);
  }
  return true;
}
