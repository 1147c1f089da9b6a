import { availableParallelism } from "node:os";
import type { Llama } from "node-llama-cpp";
import { messageOf } from "@/lib/http/errors";
import type { CheckAnswer, LoadAnswer, ToWorker } from "../protocol";
import { type Library, loadEngine } from "./engine";
import { serve } from "./server";

let llama: Llama | undefined;
let processes = 1;

/** The library's default of at least four threads crawls on two cores. One core stays free for the site. */
function limitThreads(): void {
  if (!llama) return;
  const cores = Math.min(llama.cpuMathCores, availableParallelism() - 1);
  llama.maxThreads = Math.max(1, Math.floor(cores / processes));
}

function check(): CheckAnswer {
  try {
    import.meta.resolve("node-llama-cpp");
    return { type: "checked" };
  } catch (error) {
    return { type: "failed", kind: "runtime", reason: messageOf(error) };
  }
}

async function load({ file, id, secret, gpu }: Extract<ToWorker, { type: "load" }>): Promise<LoadAnswer> {
  let library: Library;
  let complaint = "";
  try {
    // Imported here because it is an optional dependency.
    library = await import("node-llama-cpp");
    llama = await library.getLlama({
      gpu: gpu && "auto",
      build: "never",
      logLevel: library.LlamaLogLevel.error,
      logger: (_level, message) => {
        complaint ||= message.trim();
      },
    });
  } catch (error) {
    return { type: "failed", kind: "runtime", reason: messageOf(error) };
  }
  try {
    limitThreads();
    complaint = "";
    const engine = await loadEngine(library, llama, file, id);
    const { contextTokens, defaultSystem } = engine;
    return { type: "ready", port: await serve(engine, secret), contextTokens, defaultSystem };
  } catch (error) {
    const reason = complaint || messageOf(error);
    const memory = error instanceof library.InsufficientMemoryError || /\bV?RAM\b|failed to allocate/.test(reason);
    return { type: "failed", kind: memory ? "memory" : "model", reason };
  }
}

// An orderly exit would wait for native work, and nothing here needs saving.
process.on("disconnect", () => process.kill(process.pid, "SIGKILL"));
process.on("message", async (message: ToWorker) => {
  if (message.type === "check") process.send?.(check());
  else if (message.type === "load") process.send?.(await load(message));
  else {
    processes = message.processes;
    limitThreads();
  }
});
