import { type ChildProcess, spawn, spawnSync } from "node:child_process";
import fs from "node:fs";
import { z } from "zod";
import { readProgramOutput } from "@/lib/text/program-output";
import { folderOf } from "../chat-folder";
import { defineTool, type ToolSource } from "./tool";

const IS_WINDOWS = process.platform === "win32";
export const SHELL: string = IS_WINDOWS ? "cmd.exe" : "/bin/sh";

const KEPT_AT_EACH_END = 8000;
/** How long to wait for the pipes to close, which a process that left the group can hold open. */
const DRAIN_MS = 1000;
const INHERITED =
  /^(PATH|HOME|USER|LOGNAME|LANG|LC_ALL|LC_CTYPE|TZ|TMPDIR|TEMP|TMP|PATHEXT|COMSPEC|SYSTEMROOT|SYSTEMDRIVE|WINDIR|USERPROFILE|USERNAME|APPDATA|LOCALAPPDATA|PROGRAMFILES)$/i;

/** Keeps the start and the end of any amount of text. */
class CappedOutput {
  private head = "";
  private tail = "";
  private length = 0;

  add(text: string): void {
    const room = KEPT_AT_EACH_END - this.head.length;
    this.head += text.slice(0, room);
    this.tail = (this.tail + text.slice(room)).slice(-KEPT_AT_EACH_END);
    this.length += text.length;
  }

  toString(): string {
    const cut = this.length - this.head.length - this.tail.length;
    return `${this.head}${cut ? `\n[… ${cut} characters of output were cut. …]\n` : ""}${this.tail}`.toWellFormed();
  }
}

function killTree({ pid, exitCode }: ChildProcess): void {
  if (pid === undefined) return;
  try {
    if (!IS_WINDOWS) process.kill(-pid, "SIGKILL");
    else if (exitCode === null) spawnSync("taskkill", ["/pid", String(pid), "/t", "/f"], { windowsHide: true });
  } catch {
    // The whole group has ended already.
  }
}

async function runCommand(command: string, cwd: string, seconds: number, signal: AbortSignal): Promise<string> {
  fs.mkdirSync(cwd, { recursive: true });
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => INHERITED.test(name)));
  const child = spawn(command, {
    cwd,
    env: env as NodeJS.ProcessEnv,
    shell: SHELL,
    // A process group of its own, so that one signal ends all that it starts.
    detached: !IS_WINDOWS,
    windowsHide: true,
    stdio: ["ignore", "pipe", "pipe"],
  });
  const output = new CappedOutput();
  const pipes = [child.stdout, child.stderr];
  for (const pipe of pipes) readProgramOutput(pipe, (text) => output.add(text));

  const kill = (): void => killTree(child);
  let timedOut = false;
  let timer = setTimeout(() => {
    timedOut = true;
    kill();
  }, seconds * 1000);
  signal.addEventListener("abort", kill);
  process.on("exit", kill);
  child.on("exit", () => {
    kill();
    clearTimeout(timer);
    timer = setTimeout(() => {
      for (const pipe of pipes) pipe.destroy();
    }, DRAIN_MS);
  });
  try {
    await new Promise((resolve, reject) => child.on("close", resolve).on("error", reject));
  } finally {
    clearTimeout(timer);
    signal.removeEventListener("abort", kill);
    process.off("exit", kill);
  }
  const text = String(output).trimEnd();
  if (timedOut) throw new Error(`the command took over ${seconds} s and was stopped.\n${text}`.trimEnd());
  if (child.exitCode === 0) return text;
  throw new Error(`the command ended with ${child.signalCode ?? `exit code ${child.exitCode}`}.\n${text}`.trimEnd());
}

const tool = defineTool({
  name: "exec",
  description: "Run a shell command in this chat's folder and get its output. It cannot read input or stay running.",
  schema: z.object({ command: z.string().min(1) }),
  roles: ["owner"],
  asks: () => true,
  run: ({ command }, context) =>
    runCommand(command, folderOf(context).root, context.config.tools.exec_timeout, context.signal),
});

// The loop's time-out comes later than the command's own, which can still return the output so far.
export const exec: ToolSource = ({ config: { tools } }) =>
  tools.exec ? [{ ...tool, timeoutMs: tools.exec_timeout * 1000 + 5 * DRAIN_MS }] : [];
