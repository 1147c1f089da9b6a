import { createHash } from "node:crypto";
import { z } from "zod";
import type { ToolCall } from "@/lib/prompt/messages";
import type { ReasoningItem } from "./body";

// Some servers seal a reply's reasoning, and want it back with the reply's tool calls. It rides in the first call's
// `extra_content`, which chats, paused turns and API callers keep already.

export interface Carried {
  /** OpenRouter's `reasoning_details`. */
  details?: Record<string, unknown>[];
  /** From the Responses API. */
  items?: ReasoningItem[];
}

export const reasoningItemSchema = z.object({
  type: z.literal("reasoning"),
  id: z.string(),
  summary: z.array(z.object({ type: z.literal("summary_text"), text: z.string() })).catch([]),
  encrypted_content: z.string(),
});

const record = z.record(z.string(), z.unknown());
const carriedSchema = z.object({
  from: z.string(),
  details: z.array(record).optional(),
  items: z.array(reasoningItemSchema).optional(),
});

/** No other model or server could open the seal. A hash, since students must not learn the address. */
export function originOf(baseUrl: string | null, model: string): string {
  return createHash("sha256").update(`${baseUrl} ${model}`).digest("base64url").slice(0, 12);
}

export function carry(call: ToolCall, from: string, carried: Carried): void {
  call.extra_content = { ...record.safeParse(call.extra_content).data, soulscope: { from, ...carried } };
}

export function carriedBy(calls: readonly ToolCall[] | undefined, from: string): Carried {
  if (!calls?.[0]?.extra_content) return {};
  const { data } = carriedSchema.safeParse(record.safeParse(calls[0].extra_content).data?.soulscope);
  return data?.from === from ? data : {};
}

/** The provider's own `extra_content`, without ours. */
export function signatureOf({ extra_content }: ToolCall): unknown {
  const { soulscope, ...own } = record.safeParse(extra_content).data ?? {};
  if (!soulscope) return extra_content;
  return Object.keys(own).length > 0 ? own : undefined;
}
