export interface TokenCounter {
  /** False for an estimate, which the screen must mark as one. */
  exact: boolean;
  count(texts: readonly string[]): Promise<number[]>;
}

/** What a chat template wraps around each message: role, separators and end mark. */
export const MESSAGE_OVERHEAD = 5;

const PIECES =
  /([\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Hangul}]+)|([A-Za-z]+)|(\d+)|(\p{L}+)|\n+|[^\s\p{L}\d]+/gu;

export function estimateTokens(text: string): number {
  let tokens = 0;
  for (const [piece, cjk, latin, digits, other] of text.matchAll(PIECES)) {
    if (cjk) tokens += cjk.length * 0.68;
    else if (latin) tokens += 1 + Math.max(0, latin.length - 8) / 5;
    else if (digits || other) tokens += Math.ceil(piece.length / 3);
    else tokens += piece[0] === "\n" ? 0.6 : 0.5 + piece.length * 0.35;
  }
  return Math.ceil(tokens);
}

export const estimator: TokenCounter = { exact: false, count: async (texts) => texts.map(estimateTokens) };
