import type { Collected } from "@/lib/agent/collect";
import type { TokenOdds } from "@/lib/model/protocols/logprobs";
import { sum } from "@/lib/prompt/trim";

/** How far a model leans to Yes. */
export interface Answer {
  /** The natural logarithm of the odds of Yes against No. */
  logOdds: number;
  /** The provider gave no odds, so only the sign means anything. */
  wordOnly?: true;
}

/** Beyond this, providers give rounding errors, or a stand-in such as -9999. */
const CERTAIN = 20;
/** With less than this on Yes and No together, the model was about to say something else. */
const MIN_SHARE = 0.05;

const WORD = /^[\s\p{P}`]*(?:(?:answer|答案?|回答)[\s\p{P}]+)?(?:(yes|是的?|对|有)|no|否|不是?|没有?)(?![\p{L}\d])/iu;

function saysYes(text: string): boolean | undefined {
  const found = WORD.exec(text);
  return found ? found[1] !== undefined : undefined;
}

function logOddsIn(tokens: readonly TokenOdds[]): number | undefined {
  const first = tokens.find(({ token }) => /[^\s\p{P}`]/u.test(token));
  // A part of a Chinese character could be the start of either answer.
  if (!first || first.top_logprobs.length < 2 || /\uFFFD|\\x/.test(first.token)) return undefined;
  const shares = first.top_logprobs.map(({ token, logprob }) => ({ side: saysYes(token), share: Math.exp(logprob) }));
  const total = (wanted: boolean): number => sum(shares.map(({ side, share }) => (side === wanted ? share : 0)));
  const [yes, no] = [total(true), total(false)];
  if (yes + no < MIN_SHARE) return undefined;
  // An answer that is not listed is at most as likely as the last that is.
  const least = Math.min(...shares.map(({ share }) => share));
  return Math.max(-CERTAIN, Math.min(CERTAIN, Math.log((yes || least) / (no || least))));
}

/** By the odds where there are some, else by the first word. Undefined where neither says Yes or No. */
export function readAnswer({ text, reasoning, odds = [] }: Collected): Answer | undefined {
  // The first tokens of a model that thought may be those of its thinking.
  const logOdds = reasoning ? undefined : logOddsIn(odds);
  if (logOdds !== undefined) return { logOdds };
  const isYes = saysYes(text);
  return isYes === undefined ? undefined : { logOdds: isYes ? CERTAIN : -CERTAIN, wordOnly: true };
}
