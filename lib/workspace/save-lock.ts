import fs from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { AppError } from "@/lib/errors";
import { takeLock } from "./lock";

/** A save takes milliseconds, or a second or two for a large suite on a busy machine. */
export const SAVE_PATIENCE = { graceMs: 2000, silentMs: 30_000, waitMs: 10_000 };
const MAX_PAUSE_MS = 10;

function stillLocked(lock: string, holder: string): AppError {
  return new AppError("workspace_busy", 503, [
    `Nothing was saved, because another process (${holder}) keeps the workspace locked. Try again. If no other Soulscope is running, delete ${lock}.`,
    `未能保存，因为另一个进程（${holder}）一直锁着工作区。请重试；若没有其他 Soulscope 在运行，请删除 ${lock}。`,
  ]);
}

/** Keeps other processes out for as long as the synchronous `work` runs. */
export async function whileLocked<T>(lock: string, work: () => T): Promise<T> {
  const deadline = performance.now() + SAVE_PATIENCE.waitMs;
  const pause = async (holder: string): Promise<void> => {
    if (performance.now() > deadline) throw stillLocked(lock, holder);
    // Uneven, so that a waiter does not fall in step with a busy holder.
    await sleep(Math.random() * MAX_PAUSE_MS);
  };
  const held = await takeLock(lock, { ...SAVE_PATIENCE, pause }).catch((error: unknown) => {
    // Where no lock can be made, as in a read-only folder, the write names the real fault.
    if (error instanceof AppError || fs.existsSync(lock)) throw error;
  });
  try {
    return work();
  } finally {
    held?.release();
  }
}
