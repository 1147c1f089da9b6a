import { readdir, stat } from "node:fs/promises";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { AppError } from "@/lib/errors";
import { takeLock } from "@/lib/workspace/lock";

const HEARTBEAT_MS = 2000;
const SILENT_MS = 60_000;
const POLL_MS = 200;

export const LOCK_PATIENCE = {
  /** For a holder that writes nothing. Verifying a large file is the longest such stretch. */
  stalledMs: 10 * 60_000,
  /** For a wait that nobody sees or can cancel, such as a deletion's. */
  unattendedMs: 10_000,
};

function stillLocked(lock: string, holder: string): AppError {
  return new AppError("model_busy", 409, [
    `Another Soulscope process (${holder}) is still working on this model. Let it finish, or stop it, then retry. If none is running, delete ${lock}.`,
    `另一个 Soulscope 进程（${holder}）仍在处理这个模型。请等它完成或将其停止，然后重试；若没有这样的进程，请删除 ${lock}。`,
  ]);
}

/** Changes whenever a file below the folder grows, appears or goes. */
async function fingerprint(folder: string): Promise<string> {
  const names = await readdir(folder, { recursive: true }).catch(() => []);
  const stats = await Promise.all(names.map((name) => stat(path.join(folder, name)).catch(() => null)));
  return stats.map((file) => `${file?.size}:${file?.mtimeMs}`).join();
}

/**
 * Lets one process at a time work on a model's folder, whose path is `lock` without ".lock". The lock of a process
 * that died is taken over. A caller with a signal waits for as long as the holder keeps writing there.
 */
export async function withLock(
  lock: string,
  { signal, onWait }: { signal?: AbortSignal; onWait?(): Promise<void> },
  work: () => Promise<void>,
): Promise<void> {
  const patience = signal ? LOCK_PATIENCE.stalledMs : LOCK_PATIENCE.unattendedMs;
  let last: { seen: string; at: number } | undefined;
  const pause = async (holder: string): Promise<void> => {
    const seen = signal ? await fingerprint(lock.replace(/\.lock$/, "")) : "";
    if (seen !== last?.seen) last = { seen, at: performance.now() };
    else if (performance.now() - last.at > patience) throw stillLocked(lock, holder);
    await onWait?.();
    await sleep(POLL_MS, undefined, { signal });
  };
  const held = await takeLock(lock, { graceMs: 0, silentMs: SILENT_MS, pause });
  const heartbeat = setInterval(held.touch, HEARTBEAT_MS);
  try {
    await work();
  } finally {
    clearInterval(heartbeat);
    held.release();
  }
}
