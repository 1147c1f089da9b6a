import { createParser, type ParseError } from "eventsource-parser";
import type { Response, ResponseStreamEvent } from "openai/resources/responses/responses";
import type { Endpoint } from "./endpoint";
import { brokenStream, notAnApi, providerFault, stoppedEarly, streamCut } from "./faults";
import { meaningOf } from "./finish-reasons";
import { carry, originOf } from "./protocols/carried";
import { type ChatChunk, ChatChunks } from "./protocols/chat-chunks";
import { Draft } from "./protocols/draft";
import { ResponsesEvents } from "./protocols/responses-events";
import type { ModelEvent } from "./types";

/** What tells the two APIs' chunks, and errors, apart. */
interface Chunk extends ChatChunk {
  type?: unknown;
  object?: unknown;
  error?: unknown;
  response?: { error?: unknown } | null;
}

/** The most that one event, or a reply that was not streamed, may hold. */
export const MAX_EVENT_CHARS = 4 * 1024 * 1024;

/**
 * Turns a response's bytes into events. The openai client's own reader hides keep-alive comments, and takes an
 * HTML page or a plain JSON answer for an empty stream.
 */
export class ReplyReader {
  private readonly draft = new Draft();
  private readonly chat = new ChatChunks(this.draft);
  private readonly responses = new ResponsesEvents(this.draft);
  private readonly decoder = new TextDecoder();
  private readonly parser = createParser({
    maxBufferSize: MAX_EVENT_CHARS,
    onEvent: ({ data }) => this.readData(data.trim()),
    onError: (error) => this.readOther(error),
  });
  private otherText = "";
  private isStream = false;
  private hasEnded = false;

  constructor(
    private readonly endpoint: Endpoint,
    private readonly model: string,
  ) {}

  /** The provider has given its finish reason, so only usage can follow. */
  get finished(): boolean {
    return this.draft.reason !== "";
  }

  /** Nothing can follow. */
  get done(): boolean {
    return this.draft.done;
  }

  /** The events since the last call. They stay available after a fault. */
  take(): ModelEvent[] {
    const { events } = this.draft;
    this.draft.events = [];
    return events;
  }

  push(bytes: Uint8Array): void {
    // Some servers leave out the blank line after an event, and none spreads one over several lines.
    this.parser.feed(this.decoder.decode(bytes, { stream: true }).replaceAll("\n", "\n\n"));
  }

  /** Adds the last events, or throws why the reply is incomplete. */
  end(): void {
    const { draft, endpoint } = this;
    this.readRest();
    const toolCalls = draft.calls.finish();
    // With neither a reason nor an answer, [DONE] is how some servers end after an error that they did not pass on.
    const isWhole = draft.done && (draft.hasText || toolCalls.length > 0);
    const meaning = this.finished ? meaningOf(draft.reason) : isWhole ? "stop" : null;
    const reason = meaning === "stop" && toolCalls.length > 0 ? "tool_calls" : meaning;
    draft.tags.end(reason === "stop");
    if (!reason) throw this.finished ? stoppedEarly(endpoint, draft.reason) : streamCut(endpoint);
    if (toolCalls[0] && Object.keys(draft.carried).length > 0)
      carry(toolCalls[0], originOf(endpoint.baseUrl, this.model), draft.carried);
    const { usage, odds } = draft;
    // Calls that a limit cut short must not be run.
    draft.events.push({
      type: "finish",
      reason,
      usage,
      toolCalls: meaning === "stop" ? toolCalls : [],
      ...(odds.length > 0 && { odds }),
    });
  }

  private readRest(): void {
    // The last line may lack its line break, or be the stump of a cut one.
    this.hasEnded = true;
    this.parser.feed("\n\n");
    if (this.isStream || !this.otherText.trim()) return;
    const whole = parseChunk(this.otherText);
    if (whole) this.readChunk(whole);
    if (!whole?.choices && whole?.object !== "response") throw notAnApi(this.endpoint);
    this.draft.done = true;
  }

  private readData(data: string): void {
    if (this.done) return;
    this.isStream = true;
    this.draft.done = data === "[DONE]";
    if (this.done || !data) return;
    const chunk = parseChunk(data);
    if (chunk) this.readChunk(chunk);
    else if (!this.hasEnded) throw brokenStream(this.endpoint);
  }

  /** A line that is no part of an event: an error from an older llama.cpp, or a body that is not a stream. */
  private readOther({ type, field, value = "", line = "" }: ParseError): void {
    if (type === "max-buffer-size-exceeded") throw brokenStream(this.endpoint);
    if (this.done) return;
    if (field === "error") throw providerFault(this.endpoint, null, parseChunk(value) ?? value);
    if (!this.isStream && type === "unknown-field") this.otherText += line;
    if (this.otherText.length > MAX_EVENT_CHARS) throw brokenStream(this.endpoint);
  }

  private readChunk(chunk: Chunk): void {
    const { type, object } = chunk;
    // A failed response repeats the request, which is no part of the reason.
    const error = chunk.error || chunk.response?.error;
    if (error) throw providerFault(this.endpoint, null, typeof error === "string" ? chunk : { error });
    if (object === "error" || type === "error") throw providerFault(this.endpoint, null, chunk);
    if (object === "response") this.responses.finish(chunk as Partial<Response>);
    else if (typeof type === "string" && type.startsWith("response."))
      this.responses.read(chunk as ResponseStreamEvent);
    else this.chat.read(chunk);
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
