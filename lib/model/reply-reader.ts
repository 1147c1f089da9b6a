import type { Endpoint } from "./endpoint";
import { brokenStream, notAnApi, providerFault, stoppedEarly, streamCut } from "./faults";
import { ThinkTags } from "./think-tags";
import { type ToolCallDelta, ToolCallJoiner } from "./tool-calls";
import type { FinishReason, ModelEvent, Usage } from "./types";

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
  tool_calls?: (ToolCallDelta | null)[] | null;
}

/** Checked by hand where it is read, since a schema would cost more than the rest of a chunk's handling. */
interface Chunk {
  choices?: ({ delta?: Delta; message?: Delta; finish_reason?: string | null; usage?: WireUsage | null } | null)[];
  usage?: WireUsage | null;
  timings?: { cache_n?: unknown };
  object?: string;
  error?: unknown;
}

/** The most that one event, or a reply that was not streamed, may hold. */
export const MAX_EVENT_CHARS = 4 * 1024 * 1024;

const REASONS = new Map<string, FinishReason>([
  ["stop", "stop"],
  ["length", "length"],
  ["tool_calls", "tool_calls"],
  ["content_filter", "content_filter"],
  ["sensitive", "content_filter"],
]);

const count = (value: unknown): number | null => (typeof value === "number" && value >= 0 ? value : null);

/**
 * Turns a response's bytes into events. The openai client's own reader hides keep-alive comments, and takes an
 * HTML page or a plain JSON answer for an empty stream.
 */
export class ReplyReader {
  /** The provider has given its finish reason, so only usage can follow. */
  finished = false;
  /** It has sent [DONE], so nothing can follow. */
  done = false;
  private events: ModelEvent[] = [];
  private readonly decoder = new TextDecoder();
  private readonly tags = new ThinkTags((event) => this.events.push(event));
  private readonly calls = new ToolCallJoiner();
  private partialLine = "";
  private otherText = "";
  private isStream = false;
  private reason = "";
  private usage: WireUsage | null = null;
  private reusedTokens: number | null = null;

  constructor(private readonly endpoint: Endpoint) {}

  /** The events since the last call. They stay available after a fault. */
  take(): ModelEvent[] {
    const { events } = this;
    this.events = [];
    return events;
  }

  push(bytes: Uint8Array): void {
    const lines = this.decoder.decode(bytes, { stream: true }).split("\n");
    lines[0] = this.partialLine + lines[0];
    this.partialLine = lines.pop() ?? "";
    for (const line of lines) this.readLine(line);
    if (this.partialLine.length + this.otherText.length > MAX_EVENT_CHARS) throw brokenStream(this.endpoint);
  }

  /** Adds the last events, or throws why the reply is incomplete. */
  end(): void {
    // The last line may lack its line break, or be the stump of a cut one.
    const last = this.partialLine;
    if (!last.startsWith("data:")) this.readLine(last);
    else if (!this.done) this.readChunk(parseChunk(last.slice(5)) ?? {});
    if (!this.isStream && this.otherText.trim()) {
      const whole = parseChunk(this.otherText);
      if (whole) this.readChunk(whole);
      if (!whole?.choices) throw notAnApi(this.endpoint);
    }
    const toolCalls = this.calls.finish();
    const known = REASONS.get(this.reason);
    const ended = known === "stop" || known === "tool_calls";
    const reason = ended ? (toolCalls.length > 0 ? "tool_calls" : "stop") : known;
    this.tags.end(reason === "stop");
    if (!reason) throw this.finished ? stoppedEarly(this.endpoint, this.reason) : streamCut(this.endpoint);
    // Calls that a limit cut short must not be run.
    this.events.push({ type: "finish", reason, usage: this.readUsage(), toolCalls: ended ? toolCalls : [] });
  }

  private readLine(line: string): void {
    if (this.done || !line) return;
    if (line.startsWith("data:")) {
      this.isStream = true;
      const data = line.slice(5).trim();
      this.done = data === "[DONE]";
      if (this.done || !data) return;
      const chunk = parseChunk(data);
      if (!chunk) throw brokenStream(this.endpoint);
      this.readChunk(chunk);
    } else if (line.startsWith("error:")) {
      // Older builds of llama.cpp.
      throw providerFault(this.endpoint, null, parseChunk(line.slice(6)) ?? line.slice(6));
    } else if (!this.isStream && !/^(:|event:|id:|retry:)/.test(line)) {
      this.otherText += line;
    }
  }

  private readChunk(chunk: Chunk): void {
    if (chunk.error || chunk.object === "error") throw providerFault(this.endpoint, null, chunk);
    const choice = chunk.choices?.[0];
    this.usage = chunk.usage ?? choice?.usage ?? this.usage;
    this.reusedTokens = count(chunk.timings?.cache_n) ?? this.reusedTokens;
    const delta = choice?.delta ?? choice?.message;
    if (delta) this.readDelta(delta);
    if (!choice?.finish_reason) return;
    this.reason = choice.finish_reason;
    this.finished = true;
  }

  private readDelta(delta: Delta): void {
    const position = count(delta.queue_position);
    if (position) this.events.push({ type: "status", phase: "queue", position });
    if (position === 0) this.events.push({ type: "status", phase: "reading" });
    const [read, total] = [count(delta.prompt_progress?.read), count(delta.prompt_progress?.total)];
    if (read !== null && total) this.events.push({ type: "status", phase: "reading", read, total });
    const reasoning = delta.reasoning_content || delta.reasoning;
    if (reasoning && typeof reasoning === "string") {
      this.tags.disable();
      this.events.push({ type: "reasoning", text: reasoning });
    }
    const text = delta.content || delta.refusal;
    if (text && typeof text === "string") this.tags.push(text);
    if (Array.isArray(delta.tool_calls)) for (const call of delta.tool_calls) if (call) this.calls.add(call);
  }

  private readUsage(): Usage | null {
    const { usage } = this;
    const prompt = count(usage?.prompt_tokens);
    const completion = count(usage?.completion_tokens);
    if (!usage || prompt === null || completion === null) return null;
    const cached = usage.prompt_tokens_details?.cached_tokens ?? usage.prompt_cache_hit_tokens ?? usage.cached_tokens;
    return { prompt, completion, cached: count(cached) ?? this.reusedTokens };
  }
}

function parseChunk(json: string): Chunk | null {
  try {
    const value: unknown = JSON.parse(json);
    return typeof value === "object" ? value : null;
  } catch {
    return null;
  }
}
