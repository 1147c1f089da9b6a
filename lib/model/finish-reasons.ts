import type { FinishReason } from "./types";

const MEANINGS: [RegExp, FinishReason | null][] = [
  [/context/, null],
  [/length|max_?(\w+_)?tokens|token_limit/, "length"],
  [/filter|sensitive|safety|recitation|refusal|block|prohibited|spii|guardrail|moderation|toxic/, "content_filter"],
  [
    /error|fail|abort|cancel|interrupt|time_?d?_?out|insufficient|resource|exceed|limit|overload|unavailable|malformed|unexpected|invalid|incomplete|^other$/,
    null,
  ],
];

/**
 * Servers have many words for a reply that ended by itself (stop, eos, end_turn, stop_sequence, tool_use…), so it is
 * the other endings that are listed. Null is a failure.
 */
export function meaningOf(reason: string): FinishReason | null {
  const word = reason.toLowerCase();
  const meaning = MEANINGS.find(([pattern]) => pattern.test(word));
  return meaning ? meaning[1] : "stop";
}
