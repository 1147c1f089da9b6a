import { getCurrentTime } from "./get-current-time";
import { spawn } from "./spawn";
import { todo } from "./todo";
import type { ToolSource } from "./tool";
import { workflowRun } from "./workflow-run";

/** In a fixed order, since the tools are part of the prefix that a provider caches. */
export const TOOL_SOURCES: readonly ToolSource[] = [
  () => [getCurrentTime],

  () => [todo, spawn],
  workflowRun,
];
