import { appendFile, mkdir, mkdtemp, readdir, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { override } from "@/lib/testing/overrides";
import { takeLock } from "@/lib/workspace/lock";
import { LOCK_PATIENCE, withLock } from "./lock";

async function lockedModel() {
  override(LOCK_PATIENCE, { stalledMs: 0, unattendedMs: 0 });
  const root = await mkdtemp(join(tmpdir(), "soulscope-lock-"));
  onTestFinished(() => rm(root, { recursive: true }));
  await mkdir(join(root, "model", "download"), { recursive: true });
  const lock = join(root, "model.lock");
  const holder = await takeLock(lock, { graceMs: 0, silentMs: 0, pause: async () => undefined });
  return { root, lock, holder, write: () => appendFile(join(root, "model", "download", "part"), "x") };
}

const { signal } = new AbortController();

test("waits past its patience for a holder that keeps writing", async () => {
  const { root, lock, holder, write } = await lockedModel();
  let waits = 0;
  const work = vi.fn(async () => undefined);
  await withLock(lock, { signal, onWait: async () => (++waits < 3 ? write() : holder.release()) }, work);
  expect([waits, work.mock.calls.length]).toEqual([3, 1]);
  expect(await readdir(root)).toEqual(["model"]);
});

test("gives up on a holder that writes nothing, or where nobody can cancel, and names it and the lock", async () => {
  const { lock, write } = await lockedModel();
  const work = vi.fn();
  for (const options of [{ signal }, { onWait: write }]) {
    const error = await withLock(lock, options, work).catch((failure) => failure);
    expect(error.code).toBe("model_busy");
    for (const text of error.text) for (const part of [`${process.pid}@`, lock]) expect(text).toContain(part);
  }
  expect(work).not.toHaveBeenCalled();
});
