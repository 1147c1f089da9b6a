import { type ChildProcess, spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { z } from "zod";
import { AppError } from "@/lib/http/errors";
import { cachingCounter } from "./counter";
import { memoryShort, modelDamaged, modelStopped, runtimeMissing } from "./errors";
import type { CheckAnswer, LoadAnswer, ToWorker, WorkerFailed } from "./protocol";
import type { EmbeddedEndpoint, EmbeddedModelInfo } from "./types";

const KEPT_LOG_CHARACTERS = 4000;

const scoreAnswer = z.union([
  z.object({ pieces: z.array(z.object({ text: z.string(), logProbability: z.number() })) }),
  z.object({ pieces: z.undefined().optional(), error: z.object({ code: z.literal("context_length_exceeded") }) }),
]);

export interface Launch {
  workerPath: string;
  file: string;
  model: EmbeddedModelInfo;
  maxTokens: number;
  signal: AbortSignal;
}

export interface ModelProcess {
  endpoint: EmbeddedEndpoint;
  exited: Promise<void>;
  share(processes: number): void;
  /** For how long it has had no request; zero while it is answering one. */
  idleMs(): Promise<number>;
  stop(): Promise<void>;
}

function send(child: ChildProcess, message: ToWorker): void {
  // A failed send means that the child is gone, which its exit reports.
  child.send(message, () => {});
}

function explain({ kind, reason }: WorkerFailed, { file, model }: Launch): AppError {
  if (kind === "runtime") return runtimeMissing(reason);
  return kind === "memory" ? memoryShort(model.name) : modelDamaged(file, reason);
}

function spawnWorker(workerPath: string): ChildProcess {
  return spawn(process.execPath, [workerPath], { stdio: ["ignore", "ignore", "pipe", "ipc"], windowsHide: true });
}

function firstMessage<Answer>(child: ChildProcess): Promise<Answer | WorkerFailed> {
  let log = "";
  child.stderr?.setEncoding("utf8").on("data", (text: string) => {
    log = (log + text).slice(-KEPT_LOG_CHARACTERS);
  });
  return new Promise((resolve) => {
    child.once("message", (message) => resolve(message as Answer));
    child.on("error", (error) => resolve({ type: "failed", kind: "runtime", reason: error.message }));
    child.once("close", (code, signal) => {
      const reason = /^.*error.*$/im.exec(log)?.[0] ?? `the process ended with ${signal ?? code}`;
      // The system kills a process that outgrows the memory; a plain exit means that the script did not start.
      resolve({ type: "failed", kind: signal === "SIGKILL" ? "memory" : code === 1 ? "runtime" : "model", reason });
    });
  });
}

async function attempt(launch: Launch, gpu: boolean): Promise<ModelProcess | WorkerFailed> {
  const { workerPath, file, model, maxTokens, signal } = launch;
  signal.throwIfAborted();
  const secret = randomBytes(32).toString("hex");
  const child = spawnWorker(workerPath);
  const exited = new Promise<void>((resolve) => child.once("exit", () => resolve()).once("error", () => resolve()));
  const stop = (): Promise<void> => {
    child.kill("SIGKILL");
    return exited;
  };
  signal.addEventListener("abort", stop);
  send(child, { type: "load", file, id: model.id, secret, gpu });
  const answer = await firstMessage<LoadAnswer>(child);
  signal.removeEventListener("abort", stop);
  if (answer.type === "failed" || signal.aborted) await stop();
  signal.throwIfAborted();
  if (answer.type === "failed") return answer;

  const baseUrl = `http://127.0.0.1:${answer.port}/v1`;
  async function call<T>(route: string, schema: z.ZodType<T>, body: object = {}, signal?: AbortSignal): Promise<T> {
    try {
      const init = {
        method: "POST",
        headers: { authorization: `Bearer ${secret}` },
        body: JSON.stringify(body),
        signal,
      };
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
      maxTokens: Math.min(maxTokens, Math.floor(contextTokens / 4)),
      defaultSystem,
      counter,
      async score(messages, text, stop) {
        const { pieces } = await call("score", scoreAnswer, { messages, text }, stop);
        if (pieces) return pieces;
        throw new AppError("context_overflow", 400, [
          `The request and its reply are too long for the ${contextTokens} tokens that ${model.name} can read. Score a reply from a shorter chat.`,
          `请求加上回复超出了 ${model.name} 能读的 ${contextTokens} 个 token。请选一条较短对话里的回复。`,
        ]);
      },
    },
    exited,
    stop,
    share: (processes) => send(child, { type: "share", processes }),
    idleMs: async () => (await call("idle", z.object({ ms: z.number() }))).ms,
  };
}

/** Spares the user a download that nothing could run. */
export async function assertRuntime(workerPath: string): Promise<void> {
  const child = spawnWorker(workerPath);
  send(child, { type: "check" });
  const answer = await firstMessage<CheckAnswer>(child);
  child.kill();
  if (answer.type === "failed") throw runtimeMissing(answer.reason);
}

/** A GPU driver can fail or crash on a sound model, so a failed load is tried once more on the CPU. */
export async function launchModel(launch: Launch): Promise<ModelProcess> {
  let outcome = await attempt(launch, true);
  if ("kind" in outcome && outcome.kind !== "runtime") outcome = await attempt(launch, false);
  if ("kind" in outcome) throw explain(outcome, launch);
  return outcome;
}
