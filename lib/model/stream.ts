import { setTimeout as sleep } from "node:timers/promises";
import { APIError, type OpenAI } from "openai";
import { AppError, type ErrorCode } from "@/lib/errors";
import { listModels } from "./catalog";
import { openClient } from "./client";
import { enterCrowd, joinPieces, pauseBetweenReads } from "./crowding";
import type { Endpoint } from "./endpoint";
import { callFault, noResponsesApi, refusalOf, streamIdle } from "./faults";
import { isResponses, type RequestBody } from "./protocols/body";
import type { Refusal } from "./refusals";
import { ReplyReader } from "./reply-reader";
import { EMBEDDED, type ModelEvent, type Wording } from "./types";

export interface Patience {
  retries: number;
  /** The first pause between attempts; it doubles each time. */
  backoffMs: number;
  /** The silence allowed before the first token, while a slow machine reads the prompt. Node gives up at 300 s. */
  firstTokenMs: number;
  idleMs: number;
}

export const PATIENCE: Patience = { retries: 2, backoffMs: 500, firstTokenMs: 280_000, idleMs: 120_000 };

/** A second chance for a call that is refused over one of its fields. */
export interface Rewording {
  after(refusal: Refusal): Wording | undefined;
  accepted(): void;
}

const MAX_RETRY_AFTER_MS = 60_000;
/** How long a server that has finished may take to send its usage, and then to close. */
const USAGE_MS = 5000;
const CLOSE_MS = 250;
const MAX_NAMES_SHOWN = 20;
const PASSING_FAULTS = new Set<ErrorCode>(["rate_limited", "provider_error", "provider_unreachable"]);

/** Every call ends in an abort, which would otherwise make an error with its stack each time. */
const ENDED = new DOMException("This operation was aborted", "AbortError");

/** Aborts the request after a silence, or when the caller's signal does. */
class Watchdog {
  readonly controller = new AbortController();
  expired = false;
  private timer: NodeJS.Timeout | undefined;
  limitMs = 0;
  private readonly abort = () => this.controller.abort(ENDED);

  constructor(private readonly caller: AbortSignal) {
    caller.addEventListener("abort", this.abort);
  }

  /** Runs only while we wait on the provider, so that a slow reader is not taken for a silent server. */
  async watch<T>(pending: Promise<T>, limitMs: number): Promise<T> {
    this.limitMs = limitMs;
    this.timer = setTimeout(() => {
      this.expired = true;
      this.abort();
    }, limitMs);
    try {
      return await pending;
    } finally {
      clearTimeout(this.timer);
    }
  }

  close(): void {
    this.caller.removeEventListener("abort", this.abort);
    this.abort();
  }
}

function retryAfterMs(error: unknown): number | undefined {
  const header: string | undefined = error instanceof APIError ? error.headers?.get("retry-after") : undefined;
  if (!header) return undefined;
  const wait = Number.isNaN(Number(header)) ? Date.parse(header) - Date.now() : Number(header) * 1000;
  return Number.isNaN(wait) ? undefined : Math.max(0, wait);
}

function adding(fault: AppError, english: string, chinese: string, details: Record<string, unknown>): AppError {
  return new AppError(fault.code, fault.status, [`${fault.text[0]} ${english}`, fault.text[1] + chinese], { details });
}

async function withCurrentModels(fault: AppError, endpoint: Endpoint, model: string): Promise<AppError> {
  const models = (await listModels(endpoint).catch(() => [])).map(({ id }) => id).slice(0, MAX_NAMES_SHOWN);
  if (models.length === 0) return fault;
  const english = `In place of "${model}" it offers: ${models.join(", ")}.`;
  return adding(fault, english, `可代替“${model}”的模型：${models.join("、")}。`, { models });
}

/** The raw response: the client's own reader hides keep-alive comments and [DONE]. */
function post(client: OpenAI, body: RequestBody, signal: AbortSignal): Promise<Response> {
  if (isResponses(body)) return client.responses.create(body, { signal }).asResponse();
  return client.chat.completions.create(body, { signal }).asResponse();
}

async function* open(
  endpoint: Endpoint,
  first: RequestBody,
  watchdog: Watchdog,
  patience: Patience,
  rewording?: Rewording,
): AsyncGenerator<ModelEvent, Response> {
  const { signal } = watchdog.controller;
  const client = openClient(endpoint);
  let body = first;
  for (let attempt = 1; ; ) {
    try {
      const response = await watchdog.watch(post(client, body, signal), patience.firstTokenMs);
      rewording?.accepted();
      return response;
    } catch (error) {
      const fault = callFault(endpoint, error);
      const refusal = refusalOf(endpoint, error, fault);
      const reworded = refusal && rewording?.after(refusal);
      if (reworded) {
        body = reworded.body;
        yield { type: "reworded", ...reworded };
        continue;
      }
      if (fault.code === "provider_not_api" && isResponses(body)) throw noResponsesApi(endpoint, body.model);
      if (fault.code === "model_not_found") throw await withCurrentModels(fault, endpoint, body.model);
      if (!PASSING_FAULTS.has(fault.code) || endpoint.provider === EMBEDDED) throw fault;
      // The jitter keeps a whole class from coming back in the same instant.
      const wait = retryAfterMs(error) ?? patience.backoffMs * 2 ** (attempt - 1) * (1 + Math.random() / 2);
      const seconds = Math.ceil(wait / 1000);
      if (wait > MAX_RETRY_AFTER_MS) {
        throw adding(fault, `It asks for a pause of ${seconds} seconds.`, `对方要求等待 ${seconds} 秒。`, { seconds });
      }
      if (attempt > patience.retries) throw fault;
      yield { type: "status", phase: "retry", attempt: attempt++, seconds };
      await sleep(wait, undefined, { signal });
    }
  }
}

/** One model call. It is retried only before the response begins, so that no text is ever repeated. */
export async function* streamReply(
  endpoint: Endpoint,
  body: RequestBody,
  signal: AbortSignal,
  patience: Patience,
  rewording?: Rewording,
): AsyncGenerator<ModelEvent, void> {
  signal.throwIfAborted();
  const watchdog = new Watchdog(signal);
  const reply = new ReplyReader(endpoint, body.model);
  const leaveCrowd = enterCrowd();
  try {
    if (endpoint.provider === EMBEDDED) yield { type: "status", phase: "reading" };
    const source = (yield* open(endpoint, body, watchdog, patience, rewording)).body?.getReader();
    let limitMs = patience.firstTokenMs;
    while (source) {
      // Whether a broken socket matters depends on what had arrived, which `end` decides.
      const read = await watchdog.watch(source.read(), limitMs).catch(() => null);
      if (!read?.value) break;
      reply.push(read.value);
      const pauseMs = pauseBetweenReads();
      const events = pauseMs ? joinPieces(reply.take()) : reply.take();
      for (const event of events) {
        if (event.type !== "status") limitMs = patience.idleMs;
        signal.throwIfAborted();
        yield event;
      }
      if (reply.done || reply.finished) limitMs = Math.min(patience.idleMs, reply.done ? CLOSE_MS : USAGE_MS);
      else if (pauseMs && events.length > 0) await sleep(pauseMs);
    }
    signal.throwIfAborted();
    reply.end();
    yield* reply.take();
  } catch (error) {
    signal.throwIfAborted();
    yield* reply.take();
    const fellSilent = watchdog.expired && !reply.done && !reply.finished;
    throw fellSilent ? streamIdle(endpoint, Math.ceil(watchdog.limitMs / 1000)) : error;
  } finally {
    leaveCrowd();
    watchdog.close();
  }
}
