import { randomBytes } from "node:crypto";
import path from "node:path";
import { z } from "zod";
import { AppError } from "@/lib/errors";
import type { ModelSpec } from "./catalogue";
import { startChild } from "./child";
import { cachingCounter } from "./counter";
import { memoryShort, modelDamaged, modelStopped, runtimeMissing } from "./errors";
import type { CacheSettings, Whose } from "./prompt-cache";
import type { LoadAnswer, WorkerFailed } from "./protocol";
import { requesterHeaders } from "./requester";
import type { EmbeddedEndpoint, EmbeddedModelInfo } from "./types";

const scoreAnswer = z.union([
  z.object({ pieces: z.array(z.object({ text: z.string(), logProbability: z.number() })) }),
  z.object({ pieces: z.undefined().optional(), error: z.object({ code: z.literal("context_length_exceeded") }) }),
]);

export interface Launch {
  workerPath: string;
  file: string;
  model: EmbeddedModelInfo;
  spec: ModelSpec;
  cache: CacheSettings;
  signal: AbortSignal;
}

export interface ModelProcess {
  endpoint: EmbeddedEndpoint;
  exited: Promise<void>;
  /** For how long it has had no request; zero while it is answering one. */
  idleMs(): Promise<number>;
  /** Drops these prompts from memory, from where they could be saved again. */
  forget(whose: Whose): Promise<unknown>;
  stop(): Promise<void>;
}

function explain({ kind, reason }: WorkerFailed, { file, model }: Launch): AppError {
  if (kind === "runtime") return runtimeMissing(reason);
  return kind === "memory" ? memoryShort(model.name) : modelDamaged(file, reason);
}

async function attempt(launch: Launch, gpu: boolean): Promise<ModelProcess | WorkerFailed> {
  const { workerPath, file, model, spec, cache, signal } = launch;
  const secret = randomBytes(32).toString("hex");
  const judgeAdapter = spec.judgeAdapter && path.join(workerPath, "..", "..", "judge-adapter", spec.judgeAdapter);
  const order = { type: "load", file, id: model.id, secret, gpu, cache, judgeAdapter } as const;
  const { answer, exited, stop } = await startChild<LoadAnswer>(workerPath, order, signal);
  if (answer.type === "failed") return stop().then(() => answer);

  const baseUrl = `http://127.0.0.1:${answer.port}/v1`;
  async function call<T>(
    route: string,
    schema: z.ZodType<T>,
    body: object = {},
    more: { signal?: AbortSignal; headers?: Record<string, string> } = {},
  ): Promise<T> {
    try {
      const headers = { ...more.headers, authorization: `Bearer ${secret}` };
      const init = { method: "POST", headers, body: JSON.stringify(body), signal: more.signal };
      return schema.parse(await (await fetch(`${baseUrl}/${route}`, init)).json());
    } catch (cause) {
      throw modelStopped(cause);
    }
  }
  const counter = cachingCounter(
    async (texts) => (await call("tokenize", z.object({ counts: z.array(z.number()) }), { texts })).counts,
  );
  const { contextTokens, defaultSystem } = answer;
  return {
    endpoint: {
      baseUrl,
      apiKey: secret,
      model,
      contextTokens,
      maxTokens: Math.min(spec.maxTokens, Math.floor(contextTokens / 4)),
      defaultSystem,
      counter,
      async readAhead(body, requester, signal) {
        await call("read-ahead", z.unknown(), body, { signal, headers: requesterHeaders(requester) });
      },
      async score(messages, text, signal, { only, requester } = {}) {
        const headers = requesterHeaders(requester);
        const { pieces } = await call("score", scoreAnswer, { messages, text, only }, { signal, headers });
        if (pieces) return pieces;
        throw new AppError("context_overflow", 400, [
          `The request and its reply are too long for the ${contextTokens} tokens that ${model.name} can read. Score a reply from a shorter chat.`,
          `请求加上回复超出了 ${model.name} 能读的 ${contextTokens} 个 token。请选一条较短对话里的回复。`,
        ]);
      },
    },
    exited,
    stop,
    idleMs: async () => (await call("idle", z.object({ ms: z.number() }))).ms,
    forget: (whose) => call("forget", z.unknown(), { whose }),
  };
}

/** A GPU driver can fail or crash on a sound model, so a failed load is tried once more on the CPU. */
export async function launchModel(launch: Launch): Promise<ModelProcess> {
  let outcome = await attempt(launch, true);
  if ("kind" in outcome && outcome.kind !== "runtime") outcome = await attempt(launch, false);
  if ("kind" in outcome) throw explain(outcome, launch);
  return outcome;
}
