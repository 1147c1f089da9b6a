import { randomBytes } from "node:crypto";
import fs from "node:fs";
import { hostname } from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { systemCode } from "@/lib/errors";
import { removeTree } from "./tree";

// A lock is a folder with one entry, named PID@HOST@RANDOM. To break it is to remove that very entry and then the
// folder if it is empty, so two waiters that find it abandoned at once cannot break each other's new lock.

export interface LockRules {
  /** How old a lock must be before its holder's absence counts: a container's processes cannot be seen from outside. */
  graceMs: number;
  /** A lock untouched for this long is abandoned, whoever seems to hold it: process ids are reused. */
  silentMs: number;
  /** Waits before the next try, or throws to give up. `holder` is "PID@HOST", or "?". */
  pause(holder: string): Promise<void>;
}

export interface Lock {
  touch(): void;
  release(): void;
}

/** What one sees when another process changes the lock between two calls. */
const RACES = ["EEXIST", "ENOENT", "ENOTEMPTY", "EISDIR"];
/** Windows refuses any use of a folder for the moment in which it is being deleted. */
const FAULT_RETRIES = 3;
const FAULT_PAUSE_MS = 10;

const thisHost = (): string => encodeURIComponent(hostname());

function mayBeAlive(holder: string): boolean {
  const [, pid, host] = /^([1-9]\d*)@([^@]*)/.exec(holder) ?? [];
  if (host !== thisHost()) return pid !== undefined;
  try {
    return process.kill(Number(pid), 0);
  } catch (error) {
    return systemCode(error) === "EPERM";
  }
}

function isAbandoned(entry: string, holder: string, { graceMs, silentMs }: LockRules): boolean {
  const age = Math.abs(Date.now() - fs.lstatSync(entry).mtimeMs);
  return age > silentMs || (age >= graceMs && !mayBeAlive(holder));
}

function unlessRaced<T>(step: () => T): T | undefined {
  try {
    return step();
  } catch (error) {
    if (!RACES.includes(systemCode(error) ?? "")) throw error;
  }
}

/** Says who holds it. */
function breakIfAbandoned(lock: string, rules: LockRules): string | undefined {
  const stats = fs.lstatSync(lock);
  if (!stats.isDirectory()) {
    // The first release locked a model with a file that names its holder.
    const holder = stats.isFile() ? fs.readFileSync(lock, "utf8") : "";
    if (isAbandoned(lock, holder, rules)) fs.unlinkSync(lock);
    return holder;
  }
  const holders = fs.readdirSync(lock);
  const abandoned = holders.filter((holder) => isAbandoned(path.join(lock, holder), holder, rules));
  for (const holder of abandoned) removeTree(path.join(lock, holder));
  if (holders.length > 0 ? abandoned.length > 0 : isAbandoned(lock, "", rules)) fs.rmdirSync(lock);
  return holders[0];
}

function attempt(lock: string): Lock | undefined {
  try {
    fs.mkdirSync(lock);
  } catch (error) {
    if (systemCode(error) === "EEXIST") return undefined;
    throw error;
  }
  const entry = path.join(lock, `${process.pid}@${thisHost()}@${randomBytes(4).toString("hex")}`);
  const quietly = (step: () => void): void => {
    try {
      step();
    } catch {
      // The work's own result counts. A lock that stays behind is broken once it is old.
    }
  };
  const release = (): void => {
    quietly(() => fs.rmdirSync(entry));
    quietly(() => fs.rmdirSync(lock));
  };
  let isMine: boolean | undefined;
  try {
    isMine = unlessRaced(() => {
      fs.mkdirSync(entry);
      // While it was still empty, the folder may have been broken and made again by someone else.
      return fs.readdirSync(lock).length === 1;
    });
  } finally {
    if (!isMine) release();
  }
  return isMine ? { release, touch: () => quietly(() => fs.utimesSync(entry, new Date(), new Date())) } : undefined;
}

/** Keeps out every process that takes the same lock. The wait blocks nothing else, and ends when `pause` throws. */
export async function takeLock(lock: string, rules: LockRules): Promise<Lock> {
  for (let faults = 0; ; ) {
    let holder: string | undefined;
    try {
      const taken = attempt(lock);
      if (taken) return taken;
      holder = unlessRaced(() => breakIfAbandoned(lock, rules));
      faults = 0;
    } catch (error) {
      if (++faults > FAULT_RETRIES) throw error;
      await sleep(FAULT_PAUSE_MS);
      continue;
    }
    await rules.pause(/^\d+@[^@\s]*/.exec(holder ?? "")?.[0] ?? "?");
  }
}
