import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { removeTree } from "@/lib/workspace/tree";

export interface RealServer {
  /** With no path, such as http://127.0.0.1:40123. */
  url: string;
  /** Its OpenAI-compatible API. */
  baseUrl: string;
  pid: number;
  /** The end of what it has printed. */
  log(): string;
  /** Ends it, with the processes that it started. */
  stop(): Promise<void>;
}

export type Variables = Record<string, string | undefined>;

export interface LaunchedServer extends RealServer {
  /** A temporary folder, which `stop` removes. */
  home: string;
  /** What it was started with, for running its client. */
  env: NodeJS.ProcessEnv;
}

interface Launch {
  program: string;
  /** Variables that begin so are the developer's own settings for the program, and are left out. */
  prefix: string;
  setUp(place: { port: number; home: string }): { args: string[]; env: Variables };
  /** Answers 200 once the server is ready. */
  readyPath: string;
}

const START_MS = 60_000;
const STOP_MS = 5000;
const LOG_CHARS = 100_000;

async function freePort(): Promise<number> {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), "close");
  return port;
}

export async function launch({ program, prefix, setUp, readyPath }: Launch): Promise<LaunchedServer> {
  const port = await freePort();
  const home = mkdtempSync(join(tmpdir(), "soulscope-server-"));
  const { args, env: own } = setUp({ port, home });
  const inherited = Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith(prefix)));
  const env = { ...inherited, HOME: home, USERPROFILE: home, ...own } as Variables as NodeJS.ProcessEnv;

  // It stays in our process group, so that Ctrl-C reaches it too.
  const child = spawn(program, args, { env, stdio: ["ignore", "pipe", "pipe"] });
  let log = "";
  const record = (data: unknown) => {
    log = (log + data).slice(-LOG_CHARS);
  };
  child.stdout.on("data", record);
  child.stderr.on("data", record);
  const ended = new Promise((resolve) => child.once("exit", resolve).on("error", record).once("error", resolve));
  const isRunning = () => child.pid !== undefined && child.exitCode === null && child.signalCode === null;
  const removeHome = () => removeTree(home);
  // For a caller that exits without `stop`.
  const abandon = () => {
    child.kill();
    removeHome();
  };
  process.once("exit", abandon);

  async function stop(): Promise<void> {
    process.off("exit", abandon);
    // On SIGTERM, Ollama ends its runners before itself.
    child.kill();
    const timer = setTimeout(() => child.kill("SIGKILL"), STOP_MS);
    await ended;
    clearTimeout(timer);
    removeHome();
  }

  const url = `http://127.0.0.1:${port}`;
  const deadline = AbortSignal.timeout(START_MS);
  while (isRunning() && !deadline.aborted) {
    const response = await fetch(url + readyPath, { signal: deadline }).catch(() => null);
    await response?.body?.cancel();
    if (response?.ok && child.pid) {
      return { url, baseUrl: `${url}/v1`, pid: child.pid, home, env, log: () => log, stop };
    }
    await sleep(100);
  }
  await stop();
  throw new Error(`${program} did not start:\n${log.slice(-2000)}`);
}
