import { z } from "zod";

const candidate = z.object({ token: z.string(), logprob: z.number() });
const tokenOdds = candidate.extend({ top_logprobs: z.array(candidate).catch([]) });

/** A token that was written, with the likeliest ones for its place, in OpenAI's shape. */
export type TokenOdds = z.infer<typeof tokenOdds>;

/** Only a reply's opening is ever read. */
const MAX_TOKENS = 8;

/** Adds what a chunk holds. Odds that cannot be read are no fault, since many servers give none. */
export function addOdds(odds: TokenOdds[], content: unknown): void {
  if (!Array.isArray(content) || odds.length >= MAX_TOKENS) return;
  odds.push(...(z.array(tokenOdds).safeParse(content.slice(0, MAX_TOKENS - odds.length)).data ?? []));
}
