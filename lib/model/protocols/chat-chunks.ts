import type { ToolCallDelta } from "../tool-calls";
import { count, type Draft } from "./draft";
import { addOdds } from "./logprobs";

interface WireUsage {
  prompt_tokens?: unknown;
  completion_tokens?: unknown;
  prompt_cache_hit_tokens?: unknown;
  cached_tokens?: unknown;
  prompt_tokens_details?: { cached_tokens?: unknown } | null;
}

interface Delta {
  content?: unknown;
  refusal?: unknown;
  /** From the embedded model: the place in its queue, and 0 on leaving it. */
  queue_position?: unknown;
  /** From the embedded model, while it reads a long prompt. */
  prompt_progress?: { read?: unknown; total?: unknown } | null;
  reasoning?: unknown;
  reasoning_content?: unknown;
  reasoning_details?: (Record<string, unknown> | null)[] | null;
  tool_calls?: (ToolCallDelta | null)[] | null;
}

interface Choice {
  delta?: Delta;
  message?: Delta;
  logprobs?: { content?: unknown } | null;
  finish_reason?: unknown;
  usage?: WireUsage | null;
}

/** Checked by hand where it is read, since a schema would cost more than the rest of a chunk's handling. */
export interface ChatChunk {
  choices?: (Choice | null)[];
  usage?: WireUsage | null;
  timings?: { cache_n?: unknown };
}

interface Part {
  type?: unknown;
  text?: unknown;
  refusal?: unknown;
  thinking?: unknown;
  thought?: unknown;
}

const MAX_PART_DEPTH = 4;

/** Content is a string, a part, or a list of either; a thinking part holds content again. Other parts have no text. */
function readContent(content: unknown, draft: Draft, isThought: boolean, depth = 0): void {
  if (typeof content === "string") {
    if (isThought) draft.think(content);
    else draft.write(content);
  }
  if (typeof content !== "object" || !content || depth > MAX_PART_DEPTH) return;
  for (const part of [content].flat() as (Part | string | null)[]) {
    const { type, text, refusal, thinking, thought } =
      typeof part === "string" ? ({ text: part } as Part) : (part ?? {});
    const thinks = isThought || thought === true || /^(thinking|reasoning)/.test(typeof type === "string" ? type : "");
    readContent(thinking ?? text ?? refusal, draft, thinks, depth + 1);
  }
}

/** Text comes in pieces and its signature last, and the server wants the block back whole. */
function addDetail(details: Record<string, unknown>[], piece: Record<string, unknown>): void {
  const last = details.at(-1);
  const key = piece.type === "reasoning.text" ? "text" : piece.type === "reasoning.summary" ? "summary" : undefined;
  if (!key || !last || last.type !== piece.type || last.index !== piece.index || last.signature) details.push(piece);
  else {
    const text = [last[key], piece[key]].filter((part) => typeof part === "string").join("");
    Object.assign(last, Object.fromEntries(Object.entries(piece).filter(([, value]) => value)), { [key]: text });
  }
}

function readDelta(delta: Delta, draft: Draft): void {
  const position = count(delta.queue_position);
  if (position) draft.events.push({ type: "status", phase: "queue", position });
  if (position === 0) draft.events.push({ type: "status", phase: "reading" });
  const [read, total] = [count(delta.prompt_progress?.read), count(delta.prompt_progress?.total)];
  if (read !== null && total) draft.events.push({ type: "status", phase: "reading", read, total });
  readContent(delta.reasoning_content || delta.reasoning, draft, true);
  readContent(delta.content || delta.refusal, draft, false);
  if (Array.isArray(delta.tool_calls)) for (const call of delta.tool_calls) if (call) draft.calls.add(call);
  for (const piece of Array.isArray(delta.reasoning_details) ? delta.reasoning_details : []) {
    if (!piece || typeof piece !== "object") continue;
    draft.carried.details ??= [];
    addDetail(draft.carried.details, piece);
  }
}

/** Reads the chunks of Chat Completions, or a whole answer that was not streamed. */
export class ChatChunks {
  private usage: WireUsage | null = null;
  private reusedTokens: number | null = null;

  constructor(private readonly draft: Draft) {}

  read(chunk: ChatChunk): void {
    const choice = chunk.choices?.[0];
    const delta = choice?.delta ?? choice?.message;
    if (delta) readDelta(delta, this.draft);
    addOdds(this.draft.odds, choice?.logprobs?.content);
    const reason = choice?.finish_reason;
    // Some servers write "null" on every chunk but the last.
    if (reason && typeof reason === "string" && reason !== "null") this.draft.reason = reason;
    this.usage = chunk.usage ?? choice?.usage ?? this.usage;
    this.reusedTokens = count(chunk.timings?.cache_n) ?? this.reusedTokens;
    if (this.usage) this.readUsage(this.usage);
  }

  private readUsage(usage: WireUsage): void {
    const [prompt, completion] = [count(usage.prompt_tokens), count(usage.completion_tokens)];
    if (prompt === null || completion === null) return;
    const cached = usage.prompt_tokens_details?.cached_tokens ?? usage.prompt_cache_hit_tokens ?? usage.cached_tokens;
    this.draft.usage = { prompt, completion, cached: count(cached) ?? this.reusedTokens };
  }
}
