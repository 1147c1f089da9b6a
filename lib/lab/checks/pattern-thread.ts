import { Worker } from "node:worker_threads";
import { toRegExp } from "./kinds";
import { patternTooSlow, REGEX_LIMIT_MS } from "./search";

/** As text, so that it needs no file of its own in the build. */
const PROGRAM = `
const { parentPort } = process.getBuiltinModule("node:worker_threads");
const vm = process.getBuiltinModule("node:vm");
const [sandbox, search] = [vm.createContext(), new vm.Script("pattern.test(reply)")];
parentPort.on("message", (job) => {
  try {
    parentPort.postMessage(search.runInContext(Object.assign(sandbox, job), { timeout: ${REGEX_LIMIT_MS} }));
  } catch {
    parentPort.postMessage(null);
  }
});`;

/** Tries regular expressions on a thread of its own, one at a time, so that a slow one holds up only those behind it. */
export class PatternThread {
  private worker?: Worker;
  private last: Promise<unknown> = Promise.resolve();

  matches(reply: string, source: string, signal?: AbortSignal): Promise<boolean> {
    const result = this.last.then(() => {
      signal?.throwIfAborted();
      return this.search(reply, source);
    });
    this.last = result.catch(() => undefined);
    return result;
  }

  async close(): Promise<void> {
    await this.worker?.terminate();
  }

  private async search(reply: string, source: string): Promise<boolean> {
    this.worker ??= new Worker(PROGRAM, { eval: true, execArgv: [] })
      // Its exit follows, and ends the search that it was on.
      .on("error", console.error)
      .on("exit", () => {
        this.worker = undefined;
      });
    const { worker } = this;
    const found = await new Promise<unknown>((resolve) => {
      const settle = (answer: unknown): void => {
        worker.off("message", settle).off("exit", settle).unref();
        resolve(answer);
      };
      worker.on("message", settle).on("exit", settle).ref();
      worker.postMessage({ pattern: toRegExp(source), reply });
    });
    if (typeof found !== "boolean") throw patternTooSlow(source);
    return found;
  }
}
