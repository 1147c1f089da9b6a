import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { hostname, tmpdir } from "node:os";
import { join } from "node:path";
import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import { takeLock } from "./lock";
import { removeTree } from "./tree";

const DEAD = `${spawnSync(process.execPath, ["-v"]).pid}@${hostname()}`;
const ALIVE = `${process.pid}@${hostname()}`;
const HOUR_MS = 3_600_000;

afterEach(() => void vi.restoreAllMocks());

function lockPath(): string {
  const root = fs.mkdtempSync(join(tmpdir(), "soulscope-lock-"));
  onTestFinished(() => removeTree(root));
  return join(root, "lock");
}

function leave(lock: string, holder: string, ageMs = 0): void {
  const time = new Date(Date.now() - ageMs);
  fs.mkdirSync(join(lock, holder), { recursive: true });
  fs.utimesSync(join(lock, holder), time, time);
}

/** Tries twice, which is enough to break a lock and take it. */
function take(lock: string) {
  const pause = vi.fn((holder) => Promise.reject(new Error(`held by ${holder}`))).mockResolvedValueOnce(undefined);
  return takeLock(lock, { graceMs: 0, silentMs: HOUR_MS, pause });
}

test.each<[string, (lock: string) => void]>([
  ["a dead process", (lock) => leave(lock, DEAD)],
  ["a process whose id is in use again", (lock) => leave(lock, ALIVE, 2 * HOUR_MS)],
  ["a machine whose clock runs ahead", (lock) => leave(lock, "1@elsewhere", -2 * HOUR_MS)],
  ["a process that died before it signed", (lock) => fs.mkdirSync(lock)],
  ["the first release", (lock) => fs.writeFileSync(lock, DEAD)],
  ["a link to nowhere", (lock) => fs.symlinkSync(`${lock}-gone`, lock, "junction")],
])("takes over what was left by %s, and leaves nothing", async (_, prepare) => {
  const lock = lockPath();
  prepare(lock);
  (await take(lock)).release();
  expect(fs.readdirSync(join(lock, ".."))).toEqual([]);
});

test.each([ALIVE, "1@elsewhere"])("leaves the lock of %s alone", async (holder) => {
  const lock = lockPath();
  leave(lock, holder, HOUR_MS / 2);
  await expect(take(lock)).rejects.toThrow(`held by ${holder}`);
});

test("does not break the lock of a waiter that took over a moment earlier", async () => {
  const lock = lockPath();
  leave(lock, DEAD);
  vi.spyOn(process, "kill").mockImplementationOnce(() => {
    removeTree(lock);
    leave(lock, ALIVE);
    throw Object.assign(new Error("gone"), { code: "ESRCH" });
  });
  await expect(take(lock)).rejects.toThrow(`held by ${ALIVE}`);
});

test("a holder that was taken over does not release its successor's lock", async () => {
  const lock = lockPath();
  const first = await take(lock);
  leave(lock, fs.readdirSync(lock)[0], 2 * HOUR_MS);
  await take(lock);
  first.release();
  await expect(take(lock)).rejects.toThrow("held by");
});

test("an abandoned lock that cannot be removed ends the wait", async () => {
  const lock = lockPath();
  leave(lock, DEAD);
  const fault = Object.assign(new Error("denied"), { code: "EACCES" });
  const removing = vi.spyOn(fs, "rmdirSync").mockImplementation(() => {
    throw fault;
  });
  await expect(take(lock)).rejects.toBe(fault);
  removing.mockRestore();
});
