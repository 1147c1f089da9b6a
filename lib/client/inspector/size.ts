import type { RequestEvent } from "@/lib/agent/events";

export function promptTokens({ tokens }: Pick<RequestEvent, "tokens">): number {
  return tokens.system + tokens.history + tokens.question;
}

export function formatShare(part: number, whole: number): string {
  const percent = whole > 0 ? (100 * part) / whole : 0;
  return percent > 0 && percent < 1 ? "<1%" : `${Math.round(percent)}%`;
}
