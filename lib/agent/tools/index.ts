import { mcpTools } from "../mcp/tool-source";
import { editFile } from "./edit-file";
import { exec } from "./exec";
import { getCurrentTime } from "./get-current-time";
import { listFiles } from "./list-files";
import { loadSkill } from "./load-skill";
import { memory } from "./memory";
import { readFile } from "./read-file";
import { sendEmail } from "./send-email";
import { sendMessage } from "./send-message";
import { spawn } from "./spawn";
import { todo } from "./todo";
import type { ToolSource } from "./tool";
import { workflowRun } from "./workflow-run";
import { writeFile } from "./write-file";

/** In a fixed order, since the tools are part of the prefix that a provider caches. */
export const TOOL_SOURCES: readonly ToolSource[] = [
  () => [getCurrentTime],
  () => [readFile, writeFile, editFile, listFiles],
  exec,

  () => [memory],
  loadSkill,
  () => [todo, spawn],
  workflowRun,
  sendMessage,
  sendEmail,
  mcpTools,
];
