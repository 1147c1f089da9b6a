import { COMMON_CHARACTERS } from "./common-characters";

export interface TokenCounter {
  /** False for an estimate, which the screen must mark as one. */
  exact: boolean;
  count(texts: readonly string[]): Promise<number[]>;
}

/** What a chat template wraps around each message: role, separators and end mark. */
export const MESSAGE_OVERHEAD = 5;

/** Tokens for each kind of piece, fitted to the real tokenizers. docs/methods.md has the errors. */
interface Weights {
  /** Common characters merge into words, and the others take a token or more each. */
  commonCharacter: number;
  rareCharacter: number;
  /** A run of such characters, with the punctuation that ends it counted apart. */
  phrase: number;
  spacing: number;
  firstSymbol: number;
  nextSymbol: number;
}

const OPENAI: Weights = {
  commonCharacter: 0.56,
  rareCharacter: 1.25,
  phrase: 0.62,
  spacing: 0.41,
  firstSymbol: 0.73,
  nextSymbol: 0.71,
};
const DEEPSEEK: Weights = {
  commonCharacter: 0.33,
  rareCharacter: 0.77,
  phrase: 1.28,
  spacing: 0.25,
  firstSymbol: 1,
  nextSymbol: 0.35,
};
const MIDDLE: Weights = {
  commonCharacter: 0.43,
  rareCharacter: 0.98,
  phrase: 0.98,
  spacing: 0.33,
  firstSymbol: 0.86,
  nextSymbol: 0.53,
};

const PIECES =
  /([\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Hangul}]+)|([A-Za-z]+)|(\d{1,3}|[\p{L}\p{M}]{1,3})|(\n+| {2,})|[^\s\p{L}\d]{1,16}/gu;

/** One token, and more for a long word or one in capitals. */
function wordTokens(word: string): number {
  const capitals = word.charCodeAt(1) < 97 ? Math.max(0, word.length - 3) : 0;
  return 1 + Math.max(0, word.length - 7) * 0.065 + Math.max(0, word.length - 20) * 0.3 + capitals * 0.25;
}

function estimate(text: string, weights: Weights): number {
  let tokens = 0;
  for (const [piece, phrase, word, digitsOrLetters, spacing] of text.matchAll(PIECES)) {
    if (phrase) {
      tokens += weights.phrase;
      for (const character of phrase)
        tokens += COMMON_CHARACTERS.has(character) ? weights.commonCharacter : weights.rareCharacter;
    } else if (word) tokens += wordTokens(word);
    else if (digitsOrLetters) tokens += 1.3;
    else if (spacing) tokens += weights.spacing;
    else tokens += weights.firstSymbol + Math.min(piece.length - 1, 3) * weights.nextSymbol;
  }
  return Math.ceil(tokens);
}

/** For a model whose tokenizer is unknown. */
export function estimateTokens(text: string): number {
  return estimate(text, MIDDLE);
}

function estimatorOf(weights: Weights): TokenCounter {
  return { exact: false, count: async (texts) => texts.map((text) => estimate(text, weights)) };
}

export const estimator: TokenCounter = estimatorOf(MIDDLE);

/** OpenAI's tokenizer takes up to 40% more tokens for Chinese than DeepSeek's, so no one estimate fits both. */
export function estimatorFor({ provider, model }: { provider: string; model: string }): TokenCounter {
  if (provider === "deepseek" || /deepseek/i.test(model)) return estimatorOf(DEEPSEEK);
  if (provider === "openai" || /(^|\/)((chat)?gpt-|o\d)/i.test(model)) return estimatorOf(OPENAI);
  return estimator;
}
