import { readFile, rm, stat, utimes, writeFile } from "node:fs/promises";
import { hostname } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { systemCode } from "@/lib/http/errors";

const HEARTBEAT_MS = 2000;
const STALE_MS = 60_000;
const POLL_MS = 200;

async function isAbandoned(lock: string): Promise<boolean> {
  try {
    if (Date.now() - (await stat(lock)).mtimeMs > STALE_MS) return true;
    const [pid, host] = (await readFile(lock, "utf8")).split("@");
    if (host === hostname()) process.kill(Number(pid), 0);
    return false;
  } catch (error) {
    return systemCode(error) === "ESRCH";
  }
}

async function tryLock(lock: string): Promise<boolean> {
  try {
    await writeFile(lock, `${process.pid}@${hostname()}`, { flag: "wx" });
    return true;
  } catch (error) {
    if (systemCode(error) !== "EEXIST") throw error;
    if (await isAbandoned(lock)) await rm(lock, { force: true });
    return false;
  }
}

/** Lets one process at a time work on a model's folder. The lock of a process that died is taken over. */
export async function withLock(
  lock: string,
  { signal, onWait }: { signal?: AbortSignal; onWait?(): Promise<void> },
  work: () => Promise<void>,
): Promise<void> {
  while (!(await tryLock(lock))) {
    await onWait?.();
    await sleep(POLL_MS, undefined, { signal });
  }
  const heartbeat = setInterval(() => utimes(lock, new Date(), new Date()).catch(() => {}), HEARTBEAT_MS);
  try {
    await work();
  } finally {
    clearInterval(heartbeat);
    await rm(lock, { force: true });
  }
}
