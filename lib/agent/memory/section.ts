import { DEFAULT_PERSONA } from "@/lib/persona/types";
import type { Values } from "@/lib/prompt/template";
import { estimateTokens } from "@/lib/prompt/tokens";
import type { TurnContext } from "../context";
import type { Tool } from "../tools/tool";
import { MemoryStore } from "./store";

/** How full the section is left after it overflows. */
const REFILL_FROM = 0.6;

export function memoriesOf({ services, input, persona }: TurnContext): MemoryStore {
  const { db, memoryOwner = input.actor.id, release } = services;
  // A visitor's id names the publication. The owner who tries it is kept apart from what the persona knows of them.
  if (release)
    return new MemoryStore(
      db,
      memoryOwner,
      input.actor.role === "visitor" ? "@published" : `${release.persona}@published`,
    );
  return new MemoryStore(db, memoryOwner, persona?.id ?? DEFAULT_PERSONA);
}

/**
 * The newest lines that fit, oldest first. Old ones leave several at a time, so that most new memories only add a
 * line at the end and a provider's cached prefix lasts.
 */
export function withinBudget(lines: readonly string[], budget: number): string[] {
  const kept: { line: string; cost: number }[] = [];
  let used = 0;
  for (const line of lines) {
    const cost = estimateTokens(line) + 1;
    if (cost > budget) continue;
    if (used + cost > budget) {
      while (kept.length > 0 && used + cost > budget * REFILL_FROM) used -= kept.shift()?.cost ?? 0;
    }
    kept.push({ line, cost });
    used += cost;
  }
  return kept.map(({ line }) => line);
}

export async function memoryValues(context: TurnContext & { tools: readonly Tool[] }): Promise<Values> {
  const lines = (await memoriesOf(context).list()).map(({ text }) => `- ${text}`);
  const shown = withinBudget(lines, context.config.memory.max_tokens);
  const rest = String(lines.length - shown.length || "");
  const canSearch = context.tools.some(({ name }) => name === "memory");
  return { memories: shown.join("\n"), searchable: canSearch ? rest : "", unreachable: canSearch ? "" : rest };
}
