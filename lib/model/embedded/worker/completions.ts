import { randomUUID } from "node:crypto";
import type { TokenOdds } from "../../protocols/logprobs";
import type { Call } from "./call";
import type { WrittenCall } from "./call-text";
import { generate } from "./generate";
import { plan } from "./plan";
import { chatRequest, parse } from "./request";

/** A queue or a long prompt can be silent for minutes, which a client would take for a dead stream. */
const KEEP_ALIVE_MS = 5000;

const toWire = (call: WrittenCall): object => ({
  id: `call_${randomUUID().slice(0, 13)}`,
  type: "function",
  function: call,
});

export async function completeChat({ engine, body, requester, response, signal }: Call): Promise<object | undefined> {
  const request = parse(chatRequest, body);
  const planned = await plan(engine, request, requester);
  const head = { id: `chatcmpl-${randomUUID()}`, created: Math.floor(Date.now() / 1000), model: engine.id };
  const allOdds: TokenOdds[] = [];
  const odds = (one: TokenOdds): void => void allOdds.push(one);
  const logprobs = request.logprobs ? { content: allOdds } : undefined;

  if (!request.stream) {
    const pieces: string[] = [];
    const { reason, usage, calls } = await generate(engine, planned, signal, {
      text: (text) => pieces.push(text),
      odds,
    });
    const message = {
      role: "assistant",
      content: pieces.join(""),
      tool_calls: calls.length > 0 ? calls.map(toWire) : undefined,
    };
    return {
      ...head,
      object: "chat.completion",
      choices: [{ index: 0, message, logprobs, finish_reason: reason }],
      usage,
    };
  }

  const send = (delta: object, reason: string | null = null, usage?: object): void => {
    const choices = [{ index: 0, delta, logprobs: reason ? logprobs : undefined, finish_reason: reason }];
    response.write(`data: ${JSON.stringify({ ...head, object: "chat.completion.chunk", choices, usage })}\n\n`);
  };
  response.writeHead(200, { "content-type": "text/event-stream" });
  send({ role: "assistant", content: "" });
  const keepAlive = setInterval(() => send({}), KEEP_ALIVE_MS);
  try {
    const { reason, usage, calls } = await generate(engine, planned, signal, {
      text: (content) => content && send({ content }),
      odds,
      queue: (position) => send({ queue_position: position }),
      reading: (read, total) => send({ prompt_progress: { read, total } }),
    });
    for (const [index, call] of calls.entries()) send({ tool_calls: [{ index, ...toWire(call) }] });
    send({}, reason, usage);
    response.end("data: [DONE]\n\n");
  } finally {
    clearInterval(keepAlive);
  }
}
