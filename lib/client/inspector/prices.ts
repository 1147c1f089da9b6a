import type { TurnUsage } from "@/lib/agent/events";
import type { Reply } from "@/lib/chat/reply";

export const PRICES_KEY = "prices";
export const RATES = ["input", "cached", "output"] as const;

/** Per million tokens, as typed. */
export type Price = Partial<Record<(typeof RATES)[number] | "currency", string>>;
/** By the model's name. */
export type Prices = Record<string, Price | undefined>;

export interface Cost {
  amount: number;
  currency: string;
  estimated: boolean;
}

/** Takes a decimal comma and full-width digits. "1,000" could mean two things, so it is refused. */
export function parseRate(typed = ""): number | undefined {
  const text = typed.normalize("NFKC").trim();
  if (/^[1-9]\d{0,2},\d{3}$/.test(text)) return undefined;
  return /^(\d+[.,。]?\d*|[.,。]\d+)$/.test(text) ? Number(text.replace(/[,。]/, ".")) : undefined;
}

/** Needs the input and output prices. Where the cached price or count is unknown, all input is at the full price. */
export function costOf(usage: TurnUsage | undefined, price: Price | undefined): Cost | undefined {
  const [input, cachedRate, output] = RATES.map((rate) => parseRate(price?.[rate]));
  if (!usage || input === undefined || output === undefined) return undefined;
  const cached = Math.min(usage.cached ?? 0, usage.prompt);
  const amount = ((usage.prompt - cached) * input + cached * (cachedRate ?? input) + usage.completion * output) / 1e6;
  return { amount, currency: price?.currency?.trim() ?? "", estimated: usage.estimated };
}

/** One total for each currency, and the number of replies whose model has no price. */
export function totalCost(replies: readonly Reply[], prices: Prices): { totals: Cost[]; unpriced: number } {
  const totals = new Map<string, Cost>();
  let unpriced = 0;
  for (const { usage, sent } of replies.filter((reply) => reply.usage)) {
    const cost = costOf(usage, prices[sent?.model ?? ""]);
    if (!cost) {
      unpriced++;
      continue;
    }
    const { amount = 0, estimated = false } = totals.get(cost.currency) ?? {};
    totals.set(cost.currency, { ...cost, amount: amount + cost.amount, estimated: estimated || cost.estimated });
  }
  return { totals: [...totals.values()], unpriced };
}

export function formatCost({ amount, currency, estimated }: Cost): string {
  const digits = amount < 1 ? { maximumSignificantDigits: 3 } : { minimumFractionDigits: 2, maximumFractionDigits: 2 };
  const figure = amount.toLocaleString("en-US", digits);
  return `${estimated ? "≈" : ""}${/^\p{Sc}$/u.test(currency) ? currency + figure : `${figure} ${currency}`.trim()}`;
}
