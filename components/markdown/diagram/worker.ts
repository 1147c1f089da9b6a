// Built apart from the pages, by `buildDiagrams` in scripts/lib/targets.mjs.
import type { WorkerMessage } from "./drawing";
import { renderDiagram } from "./render";

const say = (message: WorkerMessage): void => postMessage(message);

addEventListener("message", async ({ data }: MessageEvent<string>) =>
  say(await renderDiagram(data, () => say("loaded"))),
);
