import { offline } from "@/lib/client/api";
import type { Locale } from "@/lib/text/locale";
import type { Batch } from "./read-export";
import type { Answer, Ask } from "./worker";

export interface ExportReader {
  /** Ends early, without a last batch, once the signal has aborted. */
  read(file: File, locale: Locale): AsyncGenerator<Batch, void>;
  close(): void;
}

/** Reads files in a worker, one after another. It stays one batch ahead, so that reading and storing overlap. */
export function openReader(signal: AbortSignal): ExportReader {
  const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
  let settle: (answer: Answer | undefined) => void = () => {};
  let failure: Answer | undefined;
  worker.onmessage = ({ data }: MessageEvent<Answer>) => settle(data);
  // The worker answers with its own errors, so this one is of a script that did not arrive.
  worker.onerror = (event) => {
    event.preventDefault();
    failure = { failure: offline().message };
    settle(failure);
  };
  signal.addEventListener("abort", () => settle(undefined));

  const ask = (message: Ask): Promise<Answer | undefined> =>
    new Promise((resolve) => {
      settle = resolve;
      if (failure || signal.aborted) resolve(failure);
      else worker.postMessage(message);
    });

  return {
    async *read(file, locale) {
      let next: Promise<Answer | undefined> | undefined = ask({ file, locale });
      try {
        while (next) {
          const answer: Answer | undefined = await next;
          if (!answer || signal.aborted) return;
          if ("failure" in answer) throw new Error(answer.failure);
          next = answer.isLast ? undefined : ask(null);
          yield answer;
        }
      } finally {
        // Or the next file would take this one's batch for its own.
        await next;
      }
    },
    close: () => worker.terminate(),
  };
}
