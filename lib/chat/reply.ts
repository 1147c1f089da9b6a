import { addUsage, type RequestEvent, type TurnUsage, type WireEvent } from "@/lib/agent/events";
import type { WireError } from "@/lib/errors";
import type { StatusEvent } from "@/lib/model/status";
import type { PersonaStamp } from "@/lib/persona/types";
import type { ToolCall } from "@/lib/prompt/messages";
import { estimateTokens } from "@/lib/prompt/tokens";
import type { Limit } from "@/lib/prompt/trim";
import { type Step, updateCall } from "./steps";

/** How a reply ended. `cut` ended too early, by a fault or because its page went away; `error` never began. */
export type Outcome =
  "streaming" | "done" | "length" | "content_filter" | "approval" | "max_iterations" | "stopped" | "cut" | "error";

/** The figures of a request that the chat shows without opening the request itself. */
export interface SentSummary {
  model: string;
  persona: PersonaStamp | null;
  messages: number;
  kept: number;
  dropped: number;
  limit?: Limit;
  problems: string[];
}

/** A reply as the events of a turn build it. Chat and comparison both show this. */
export interface Reply {
  steps?: Step[];
  content: string;
  reasoning?: string;
  outcome: Outcome;
  error?: WireError;
  usage?: TurnUsage;
  sent?: SentSummary;
  /** Of text that no model wrote here: who wrote it in the app that it was imported from, or "" for a guard's sentence. */
  origin?: { speaker: string; model?: string };
  /** Set where the persona has guards. With `replaced`, `content` is its author's sentence. */
  guard?: { held: { rule: string; text: string; fault?: string }[]; replaced?: boolean };
  firstTokenMs?: number;
  /** The rolling summary, where this turn wrote a new one. */
  summary?: { text: string; rounds: number };
  /** Why nothing has been written yet. */
  waiting?: StatusEvent;
  /** One for each model call. Stored apart from the message, and absent until they are asked for. */
  requests?: RequestEvent[];
}

export const EMPTY_REPLY: Reply = { content: "", outcome: "streaming" };

/** Ends a reply that the provider did not finish. It reports no usage then, so what was written is estimated. */
export function interrupt<R extends Reply>(reply: R, error?: WireError): R {
  if (reply.outcome !== "streaming") return reply;
  const written = (reply.reasoning ?? "") + reply.content;
  const tokens = reply.requests?.at(-1)?.tokens;
  const prompt = tokens ? tokens.system + tokens.history + tokens.question : 0;
  const spent = { prompt, completion: estimateTokens(written), cached: null, estimated: true };
  return {
    ...reply,
    outcome: error ? (written || reply.steps ? "cut" : "error") : "stopped",
    error,
    usage: written ? addUsage(reply.usage, spent) : reply.usage,
    waiting: undefined,
  };
}

function summarise({ model, persona, messages, kept, dropped, limit, problems }: RequestEvent): SentSummary {
  return { model: model.model, persona, messages: messages.length, kept, dropped, limit, problems };
}

/** The calls of one step all come before its first result. The first of them closes the text so far. */
function addCall<R extends Reply>(reply: R, call: ToolCall, byCode?: boolean): R {
  const { steps = [], content, reasoning } = reply;
  const last = steps.at(-1);
  if (last && !last.calls[0]?.result)
    return { ...reply, steps: steps.with(-1, { ...last, calls: [...last.calls, { call }] }) };
  return {
    ...reply,
    steps: [...steps, { content, reasoning, byCode, calls: [{ call }] }],
    content: "",
    reasoning: undefined,
    waiting: undefined,
  };
}

/** `elapsedMs` counts from the moment that the request left. */
export function applyEvent<R extends Reply>(reply: R, event: WireEvent, elapsedMs: number): R {
  const firstTokenMs = reply.firstTokenMs ?? Math.round(elapsedMs);
  const held = reply.guard?.held ?? [];
  switch (event.type) {
    case "request": {
      const earlier = reply.requests ?? [];
      const refused = event.reworded ? earlier.findLastIndex(({ member }) => member === event.member) : -1;
      const requests = refused < 0 ? [...earlier, event] : earlier.with(refused, event);
      return event.member ? { ...reply, requests } : { ...reply, sent: summarise(event), requests, waiting: undefined };
    }
    case "tool_call":
      return addCall(reply, event.call, event.byCode);
    case "tool_result":
    case "approval":
    case "member":
      return { ...reply, steps: updateCall(reply.steps ?? [], event) };
    case "guarded":
      return { ...reply, guard: { held }, waiting: undefined };
    case "held":
      return { ...reply, guard: { held: [...held, { rule: event.rule, text: event.text, fault: event.fault }] } };
    case "replaced":
      return { ...reply, guard: { held, replaced: true } };
    case "status":
      return { ...reply, waiting: event };
    case "text":
      return { ...reply, content: reply.content + event.text, firstTokenMs, waiting: undefined };
    case "reasoning":
      return { ...reply, reasoning: (reply.reasoning ?? "") + event.text, firstTokenMs, waiting: undefined };
    case "summary":
      return { ...reply, summary: { text: event.text, rounds: event.rounds } };
    case "reclassify":
      return { ...reply, reasoning: (reply.reasoning ?? "") + reply.content, content: "" };
    case "spent":
      return { ...reply, usage: addUsage(reply.usage, event) };
    case "done": {
      const outcome = event.reason === "stop" || event.reason === "tool_calls" ? "done" : event.reason;
      // A think tag that never closed arrives as reasoning, and then once more as the answer.
      const reasoning = reply.reasoning?.trim() === reply.content.trim() ? undefined : reply.reasoning;
      return { ...reply, reasoning, outcome, waiting: undefined };
    }
    case "error":
      return interrupt(reply, { code: event.code, message: event.message, details: event.details });
    default:
      return reply;
  }
}

/** Ends a reply whose page went away while it streamed. This is the one way to be `cut` with no error. */
export function abandon<R extends Reply>(reply: R): R {
  return reply.outcome === "streaming" ? { ...interrupt(reply), outcome: "cut" } : reply;
}

/** Lets a paused reply go on. From here its approval is spent, whether or not a result ever comes. */
export function resume<R extends Reply>(reply: R, approval: string, approved: boolean | undefined): R {
  const steps = reply.steps?.map((step) => ({
    ...step,
    calls: step.calls.map((record) =>
      record.approval === approval ? { ...record, approval: undefined, approved } : record,
    ),
  }));
  return { ...reply, steps, outcome: "streaming", error: undefined };
}

/** Starting such a reply over would ask for the same call again, so the way on is to continue it. */
export function holdsApprovedCall({ steps = [] }: Reply): boolean {
  return steps.some(({ calls }) => calls.some(({ approved }) => approved));
}
