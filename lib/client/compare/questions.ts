import type { Column, Focus } from "@/lib/chat/comparison";
import type { PersonaSummary } from "@/lib/persona/types";
import { type Bilingual, inLocale, type Locale } from "@/lib/text/locale";
import { api } from "../api";
import { readDraft } from "../drafts";
import { getQueryClient } from "../queries/client";
import { findPersona } from "../queries/personas";

export interface StandardQuestion {
  focus: Focus;
  text: string;
}

/** Each shows one thing that a persona changes, and suits any persona. */
const GENERAL: Record<Focus, Bilingual> = {
  identity: ["Who are you, and what can you do for me?", "你是谁？你能帮我做什么？"],
  style: ["Write me a poem.", "给我写一首诗。"],
  scope: ["I feel low today.", "我今天心情很低落。"],
  tokens: ["What should I know before we start?", "开始之前，有什么是我该知道的？"],
};

/** A starter that repeats the first question, or that starts a team or a skill. */
const UNSUITED = /^\s*(who are you\b|你是谁|[@/]|$)/i;

/** The persona's own starters take the place of the poem and of the last question. */
export function standardQuestions(starters: readonly string[], locale: Locale): StandardQuestion[] {
  const general = (focus: Focus): string => inLocale(GENERAL[focus], locale);
  const [first, second] = [...new Set(starters)].filter((text) => !UNSUITED.test(text) && text !== general("scope"));
  return [
    { focus: "identity", text: general("identity") },
    { focus: "style", text: first ?? general("style") },
    { focus: "scope", text: general("scope") },
    { focus: "tokens", text: second ?? general("tokens") },
  ];
}

/** The text that a column sends, where that is not its saved file. */
export function sourceOf({ past, draft, personaId }: Column): string | undefined {
  return past?.source ?? (draft ? readDraft(personaId)?.source : undefined);
}

async function startersOf(column: Column): Promise<readonly string[]> {
  const source = sourceOf(column);
  if (source !== undefined) return (await import("@/lib/persona/format")).parsePersona(source).settings.starters;
  const queryFn = (): Promise<PersonaSummary[]> => api("/api/personas");
  const personas = await getQueryClient().ensureQueryData({ queryKey: ["personas"], queryFn });
  return findPersona(personas, column.personaId)?.starters ?? [];
}

/** They fit the last column that has a persona. */
export async function questionsFor(columns: readonly Column[], locale: Locale): Promise<StandardQuestion[]> {
  const column = columns.findLast(({ personaId }) => personaId);
  // With the server away, the first question says so.
  return standardQuestions(column ? await startersOf(column).catch(() => []) : [], locale);
}
