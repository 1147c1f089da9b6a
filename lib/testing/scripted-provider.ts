import { once } from "node:events";
import { createServer, type IncomingHttpHeaders, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import type { ChatBody } from "../model/protocols/body";
import { responsesEvents } from "./responses-events";
import type { Reply } from "./scripted-reply";

export { yesWith } from "./scripted-reply";
export type { Reply };

/** A request to /responses has `input` in place of `messages`. */
export type RequestBody = ChatBody & Record<string, unknown>;

export type Script = string | Reply | ((body: RequestBody, index: number) => string | Reply | Promise<string | Reply>);

export interface RecordedRequest {
  path: string;
  body: RequestBody;
  headers: IncomingHttpHeaders;
  /** The client left before the reply was complete. */
  disconnected: boolean;
}

export interface ScriptedProvider {
  /** Ends in /v1, though any path prefix is served. */
  baseUrl: string;
  /** Requests to either chat API, oldest first. */
  requests: RecordedRequest[];
  /** Every other request, such as those for the model list. */
  lookups: { path: string; headers: IncomingHttpHeaders }[];
  /** Replies are used in order, and the last one repeats. */
  script(...replies: [Script, ...Script[]]): void;
  /** Sets the JSON for GET requests whose path ends so, such as "/models" or "/props"; null makes it a 404. */
  serve(pathEnd: string, json: object | null): void;
  /** Lets every held reply go on, also one that has not reached its hold yet. */
  release(): void;
  close(): Promise<void>;
}

export const SCRIPTED_MODEL = "scripted-model";

export const sseEvent = (data: object): string => `data: ${JSON.stringify(data)}\n\n`;

export const deltaEvent = (delta: object, finish: string | null = null): string =>
  sseEvent({ object: "chat.completion.chunk", choices: [{ index: 0, delta, finish_reason: finish }] });

function deltasOf(reply: Reply): object[] {
  const calls = (reply.toolCalls ?? []).flatMap((call, index) => {
    const json = typeof call.arguments === "string" ? call.arguments : JSON.stringify(call.arguments);
    const half = Math.ceil(json.length / 2);
    return [
      { index, id: call.id ?? `call_${index}`, type: "function", function: { name: call.name, arguments: "" } },
      { index, function: { arguments: json.slice(0, half) } },
      { index, function: { arguments: json.slice(half) } },
    ];
  });
  return [
    ...[reply.reasoning ?? []].flat().map((piece) => ({ reasoning_content: piece })),
    ...[reply.text ?? []].flat().map((piece) => ({ content: piece })),
    ...calls.map((call) => ({ tool_calls: [call] })),
    ...(reply.deltas ?? []),
  ];
}

function oddsEvent({ odds }: Reply): string {
  if (!odds) return "";
  const top = Object.entries(odds).map(([token, share]) => ({ token, logprob: Math.max(-9999, Math.log(share)) }));
  return sseEvent({ choices: [{ index: 0, delta: {}, logprobs: { content: [{ ...top[0], top_logprobs: top }] } }] });
}

function ending(reply: Reply, body: RequestBody, pieces: number): string {
  if (reply.cut || reply.raw || body.input || reply.finish === null) return "";
  const finish = oddsEvent(reply) + deltaEvent({}, reply.finish ?? (reply.toolCalls ? "tool_calls" : "stop"));
  if (reply.usage === null) return `${finish}data: [DONE]\n\n`;
  const guess = body.messages.reduce((sum, message) => sum + 4 + Math.ceil((message.content?.length ?? 0) / 4), 0);
  const { prompt, completion, cached } = reply.usage ?? { prompt: guess, completion: pieces };
  const usage = {
    prompt_tokens: prompt,
    completion_tokens: completion,
    total_tokens: prompt + completion,
    ...(cached !== undefined && { prompt_tokens_details: { cached_tokens: cached } }),
  };
  return `${finish}${sseEvent({ choices: [], usage })}data: [DONE]\n\n`;
}

function answer(response: ServerResponse, status: number, body: string | object, headers?: Reply["headers"]): void {
  response.writeHead(status, { "content-type": "application/json", ...headers });
  response.end(typeof body === "string" ? body : JSON.stringify(body));
}

async function play(reply: Reply, record: RecordedRequest, response: ServerResponse, released: Promise<void>) {
  if (reply.status) return answer(response, reply.status, reply.body ?? "", reply.headers);
  response.writeHead(200, { "content-type": "text/event-stream", ...reply.headers }).flushHeaders();
  const pieces =
    reply.raw ?? (record.body.input ? responsesEvents(reply) : deltasOf(reply).map((delta) => deltaEvent(delta)));
  for (let sent = 0; sent <= pieces.length && !record.disconnected; sent++) {
    if (sent === reply.holdAfter) await Promise.race([released, once(response, "close")]);
    const piece = pieces[sent];
    if (piece === undefined) break;
    if (reply.delayMs && (sent > 0 || !reply.firstAtOnce)) await sleep(reply.delayMs);
    response.write(piece);
  }
  // Ending the socket, unlike destroying it, first delivers what was written.
  if (reply.cut) response.socket?.end();
  else response.end(ending(reply, record.body, pieces.length));
}

/** An OpenAI-compatible server on a free loopback port. Until it is scripted, it answers "OK". */
export async function startScriptedProvider(): Promise<ScriptedProvider> {
  const requests: RecordedRequest[] = [];
  const lookups: ScriptedProvider["lookups"] = [];
  const pages = new Map<string, object | null>([["/models", { object: "list", data: [{ id: SCRIPTED_MODEL }] }]]);
  const holds: (() => void)[] = [];
  let scripts: Script[] = ["OK"];
  let used = 0;

  const server = createServer(async (request, response) => {
    const path = request.url ?? "/";
    const { headers } = request;
    if (request.method !== "POST" || !/\/(chat\/completions|responses)$/.test(path)) {
      lookups.push({ path, headers });
      const page = [...pages].find(([end]) => path.endsWith(end))?.[1];
      return answer(response, page ? 200 : 404, page ?? { error: { message: "Not found" } });
    }
    try {
      const body: RequestBody = JSON.parse(Buffer.concat(await request.toArray()).toString());
      const record = { path, body, headers, disconnected: false };
      requests.push(record);
      const index = used++;
      const script = scripts[Math.min(index, scripts.length - 1)] ?? "";
      const released = new Promise<void>((resolve) => holds.push(resolve));
      let complete = false;
      response.on("close", () => {
        record.disconnected = !complete;
      });
      const reply = typeof script === "function" ? await script(body, index) : script;
      await play(typeof reply === "string" ? { text: reply } : reply, record, response, released);
      complete = true;
    } catch (error) {
      if (response.headersSent) response.destroy();
      else answer(response, 400, { error: { message: `The script failed: ${String(error)}` } });
    }
  });
  await once(server.listen({ port: 0, host: "127.0.0.1", backlog: 2048 }), "listening");

  return {
    baseUrl: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`,
    requests,
    lookups,
    script(...replies) {
      scripts = replies;
      used = 0;
    },
    serve: (pathEnd, json) => void pages.set(pathEnd, json),
    release() {
      for (const resume of holds.splice(0)) resume();
    },
    async close() {
      const closed = new Promise((resolve) => server.close(resolve));
      server.closeAllConnections();
      await closed;
    },
  };
}
