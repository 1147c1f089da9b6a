import { LIMITS } from "../limits";
import type { Drawing, WorkerMessage } from "./drawing";

const WORKER = "/diagrams/worker.js";
const LOAD_MS = 45_000;
const KEPT = 200;

let worker: Worker | undefined;
let queue: Promise<unknown> = Promise.resolve();
const drawn = new Map<string, Drawing>();

/** Off the page's thread, where a layout that does not end can be stopped. */
function askWorker(source: string): Promise<Drawing> {
  return new Promise((resolve) => {
    worker ??= new Worker(WORKER, { type: "module" });
    let timer = setTimeout(end, LOAD_MS, { fault: "unloaded" });
    function end(drawing: Drawing): void {
      clearTimeout(timer);
      // A worker remembers a download that failed, so only a new one tries again.
      if ("fault" in drawing && (drawing.fault === "slow" || drawing.fault === "unloaded")) {
        worker?.terminate();
        worker = undefined;
      }
      resolve(drawing);
    }
    worker.onerror = (event) => {
      event.preventDefault();
      end({ fault: "unloaded" });
    };
    worker.onmessage = ({ data }: MessageEvent<WorkerMessage>) => {
      if (data !== "loaded") return end(data);
      clearTimeout(timer);
      timer = setTimeout(end, LIMITS.diagramSeconds * 1000, { fault: "slow" });
    };
    worker.postMessage(source);
  });
}

/** What is known at once, so that a chat that is opened again does not show its diagrams' source first. */
export function knownDrawing(source: string): Drawing | undefined {
  return source.length > LIMITS.diagramLength ? { fault: "large" } : drawn.get(source);
}

/** One diagram at a time, so that each has the whole of its time limit. */
export function draw(source: string): Promise<Drawing> {
  const next = queue.then(async () => {
    const drawing = knownDrawing(source) ?? (await askWorker(source).catch((): Drawing => ({ fault: "unloaded" })));
    drawn.delete(source);
    if (!("fault" in drawing && drawing.fault === "unloaded")) drawn.set(source, drawing);
    for (const oldest of [...drawn.keys()].slice(0, -KEPT)) drawn.delete(oldest);
    return drawing;
  });
  queue = next;
  return next;
}
