import { offline } from "@/lib/client/api";
import { AppError } from "@/lib/errors";
import { MAX_SECONDS } from "./limits";
import type { Reading, WorkerMessage } from "./messages";
import { readerFailed, tooSlow } from "./refusals";

export type { Reading };

/** `buildReaders` in scripts/lib/targets.mjs makes it from worker.ts. */
const WORKER_URL = "/readers/worker.js";

/** A worker for each file: only ending one stops a library that is stuck, and gives all of its memory back. */
function readInWorker(file: File, signal: AbortSignal): Promise<Reading> {
  signal.throwIfAborted();
  const worker = new Worker(WORKER_URL, { type: "module" });
  let timer: ReturnType<typeof setTimeout>;
  return new Promise<Reading>((resolve, reject) => {
    let hasStarted = false;
    timer = setTimeout(() => reject(hasStarted ? tooSlow(file.name) : offline()), MAX_SECONDS * 1000);
    signal.addEventListener("abort", () => reject(signal.reason), { once: true });
    worker.onerror = (event) => {
      event.preventDefault();
      // A script that could not be fetched gives an event with no message.
      reject(event.message ? readerFailed(file.name, event.message) : offline());
    };
    worker.onmessage = ({ data }: MessageEvent<WorkerMessage>) => {
      // pdf.js greets the page too, so there are messages of none of these types.
      if (data.type === "started") hasStarted = true;
      else if (data.type === "read") resolve(data.reading);
      else if (data.type === "refused") reject(new AppError(data.code, data.status, data.text));
      else if (data.type === "offline") reject(offline());
    };
    worker.postMessage(file);
  }).finally(() => {
    clearTimeout(timer);
    worker.terminate();
  });
}

let queue: Promise<unknown> = Promise.resolve();

/**
 * Reads a file off the main thread. Files take turns, so that many need no more memory than one. It rejects with an
 * `AppError` that names the file, with `offline()`, or with the signal's reason.
 */
export function readAttachment(file: File, signal: AbortSignal): Promise<Reading> {
  const reading = queue.then(() => readInWorker(file, signal));
  queue = reading.then(
    () => undefined,
    () => undefined,
  );
  return new Promise((resolve, reject) => {
    reading.then(resolve, reject);
    // One that is still waiting ends at once too.
    if (signal.aborted) reject(signal.reason);
    signal.addEventListener("abort", () => reject(signal.reason), { once: true });
  });
}
