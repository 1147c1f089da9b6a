import { type ChildProcess, spawn } from "node:child_process";
import type { Conversion } from "./convert/smollm";
import { conversionStopped, needsGguf, runtimeMissing } from "./errors";
import type { CheckAnswer, ConvertAnswer, ConvertProgress, ToWorker, WorkerFailed } from "./protocol";

const KEPT_LOG_CHARACTERS = 4000;

/** A child process that was given one order. */
export interface Child<Answer> {
  answer: Answer | WorkerFailed;
  exited: Promise<void>;
  stop(): Promise<void>;
}

function answerOf<Answer>(child: ChildProcess, onProgress?: (step: ConvertProgress) => void) {
  let log = "";
  child.stderr?.setEncoding("utf8").on("data", (text: string) => {
    log = (log + text).slice(-KEPT_LOG_CHARACTERS);
  });
  return new Promise<Answer | WorkerFailed>((resolve) => {
    child.on("message", (message: { type: string }) =>
      message.type === "converting" ? onProgress?.(message as ConvertProgress) : resolve(message as Answer),
    );
    child.on("error", (error) => resolve({ type: "failed", kind: "runtime", reason: error.message }));
    child.once("close", (code, signal) => {
      const reason = /^.*error.*$/im.exec(log)?.[0] ?? `the process ended with ${signal ?? code}`;
      // The system kills a process that outgrows the memory; a plain exit means that the script did not start.
      resolve({ type: "failed", kind: signal === "SIGKILL" ? "memory" : code === 1 ? "runtime" : "model", reason });
    });
  });
}

/** Waits for the answer, and leaves the process running unless `signal` was aborted. */
export async function startChild<Answer>(
  workerPath: string,
  order: ToWorker,
  signal: AbortSignal,
  onProgress?: (step: ConvertProgress) => void,
): Promise<Child<Answer>> {
  signal.throwIfAborted();
  const child = spawn(process.execPath, [workerPath], {
    stdio: ["ignore", "ignore", "pipe", "ipc"],
    windowsHide: true,
    // The library samples a batch's replies on this pool, and llama.cpp sorts the batch's rows when they are first
    // asked for, with no lock. On two threads, one reply can get another's token. The model has threads of its own.
    env: { ...process.env, UV_THREADPOOL_SIZE: "1" },
  });
  const exited = new Promise<void>((resolve) => child.once("exit", () => resolve()).once("error", () => resolve()));
  const stop = (): Promise<void> => {
    child.kill("SIGKILL");
    return exited;
  };
  signal.addEventListener("abort", stop);
  // A failed send means that the child is gone, which its exit reports.
  child.send(order, () => {});
  const answer = await answerOf<Answer>(child, onProgress);
  signal.removeEventListener("abort", stop);
  if (signal.aborted) await stop();
  signal.throwIfAborted();
  return { answer, exited, stop };
}

/** Spares the user a download that nothing could run. */
export async function assertRuntime(workerPath: string, signal: AbortSignal): Promise<void> {
  const { answer, stop } = await startChild<CheckAnswer>(workerPath, { type: "check" }, signal);
  await stop();
  if (answer.type === "failed") throw runtimeMissing(answer.reason);
}

export type Converter = (
  conversion: Conversion,
  onProgress: (done: number, total: number) => void,
  signal: AbortSignal,
) => Promise<void>;

/** Converting holds a core for many seconds, which the site must not wait for. */
export function childConverter(workerPath: string): Converter {
  return async (conversion, onProgress, signal) => {
    const order = { type: "convert", conversion } as const;
    const { answer, stop } = await startChild<ConvertAnswer>(workerPath, order, signal, ({ done, total }) =>
      onProgress(done, total),
    );
    await stop();
    if (answer.type === "failed") throw conversionStopped(conversion.name, answer.reason);
    if (answer.type === "converted") return;
    throw answer.code ? Object.assign(new Error(answer.reason), { code: answer.code }) : needsGguf(conversion.name);
  };
}
