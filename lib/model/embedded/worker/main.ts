import type { Llama } from "node-llama-cpp";
import { AppError, messageOf, systemCode } from "@/lib/errors";
import { type Conversion, convertCheckpoint } from "../convert/smollm";
import type { CheckAnswer, ConvertAnswer, LoadAnswer, LoadOrder, ToWorker } from "../protocol";
import { type Library, loadEngine } from "./engine";
import { serve } from "./server";

function check(): CheckAnswer {
  try {
    import.meta.resolve("node-llama-cpp");
    return { type: "checked" };
  } catch (error) {
    return { type: "failed", kind: "runtime", reason: messageOf(error) };
  }
}

async function convert(conversion: Conversion): Promise<ConvertAnswer> {
  try {
    await convertCheckpoint(conversion, (done, total) => process.send?.({ type: "converting", done, total }));
    return { type: "converted" };
  } catch (error) {
    const code = error instanceof AppError ? undefined : systemCode(error);
    return { type: "unconverted", code, reason: messageOf(error) };
  }
}

async function load(order: LoadOrder): Promise<LoadAnswer> {
  let library: Library;
  let llama: Llama;
  let complaint = "";
  try {
    // Imported here because it is an optional dependency.
    library = await import("node-llama-cpp");
    llama = await library.getLlama({
      gpu: order.gpu && "auto",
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
    complaint = "";
    const engine = await loadEngine(library, llama, order);
    const { contextTokens, defaultSystem } = engine;
    return { type: "ready", port: await serve(engine, order.secret), contextTokens, defaultSystem };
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
  else process.send?.(await (message.type === "load" ? load(message) : convert(message.conversion)));
});
