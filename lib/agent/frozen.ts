import { createHash } from "node:crypto";
import { AppError, type ErrorCode } from "@/lib/errors";
import type { Bilingual } from "@/lib/text/locale";
import type { Config } from "@/lib/workspace/config";

/** Of skills, teams and their members' personas. A plan is sent whole to the page that shows its run. */
export const MAX_KEPT_FILE_BYTES = 64 * 1024;
export const MAX_KEPT_BYTES = 512 * 1024;

/** The workspace as it stood at one moment, so that many turns are made from the same. */
export interface Frozen {
  /** Without one, it has only `config` and `texts`, and holds a section's values under `PERSONA_VERSION/SECTION`. */
  version?: 2;
  config: Config;
  /** What was read, by a key that names the reading. No key depends on a persona's body. */
  texts: Record<string, unknown>;
  /** What could not be read. A file that is mended later would change the prompt too. */
  faults?: Record<string, { code: ErrorCode; status: number; text: Bilingual }>;
  /** How much of `texts` counts towards the limit. */
  bytes?: number;
  /** Of the readings that were too large to keep. */
  digests?: Record<string, string>;
  /** Each provider's base URL, by its id. */
  addresses?: Record<string, string>;
  /** Digests of each MCP server's definition and of its tools, by its group. */
  servers?: Record<string, { name: string; definition: string; tools?: string }>;
}

export function digestOf(value: unknown): string {
  return createHash("sha256").update(JSON.stringify(value)).digest("hex").slice(0, 16);
}

/** Ends a run, which can be resumed once the change is undone. */
export function setupChanged([english, chinese]: Bilingual): AppError {
  return new AppError("setup_changed", 409, [
    `${english} Put it back as it was and resume, or start a new run.`,
    `${chinese}请恢复原样后继续运行，或开始新的运行。`,
  ]);
}

/** For those who report a fault and go on. After this one, replies would come from another setup. */
export function stopIfChanged(error: unknown): void {
  if (error instanceof AppError && error.code === "setup_changed") throw error;
}

function readFirst<T>(frozen: Frozen, key: string, read: () => T): T {
  const fault = frozen.faults?.[key];
  if (fault) throw new AppError(fault.code, fault.status, fault.text);
  try {
    return read();
  } catch (error) {
    if (error instanceof AppError)
      frozen.faults = { ...frozen.faults, [key]: { code: error.code, status: error.status, text: error.text } };
    throw error;
  }
}

/** Reads once for all the turns that share `frozen`, and without it every time. The result must survive JSON. */
export function recall<T>(frozen: Frozen | undefined, key: string, read: () => T): T {
  if (!frozen) return read();
  frozen.texts[key] ??= readFirst(frozen, key, read);
  return frozen.texts[key] as T;
}

function readUnchanged<T>(file: string, digest: string, read: () => T): T {
  try {
    const value = read();
    if (digestOf(value) === digest) return value;
  } catch {
    // It could be read before, so this is a change too.
  }
  throw setupChanged([
    `${file} has changed since this run began, and the run had no room to keep a copy.`,
    `${file} 在这次运行开始之后被改动过，而运行没有空间保存它的副本。`,
  ]);
}

/** `recall`, within the limits. A file past them is read each time, and must not have changed. */
export function recallFile<T>(frozen: Frozen | undefined, file: string, read: () => T): T {
  if (!frozen || file in frozen.texts) return recall(frozen, file, read);
  const digest = frozen.digests?.[file];
  if (digest) return readUnchanged(file, digest, read);
  const value = readFirst(frozen, file, read);
  const size = Buffer.byteLength(JSON.stringify(value));
  const bytes = (frozen.bytes ?? 0) + size;
  if (size > MAX_KEPT_FILE_BYTES || bytes > MAX_KEPT_BYTES) {
    frozen.digests = { ...frozen.digests, [file]: digestOf(value) };
  } else {
    frozen.texts[file] = value;
    frozen.bytes = bytes;
  }
  return value;
}

/** A provider keeps its id when its address is edited, and another server may know the same model's name. */
export function requireSameAddress(
  frozen: Frozen | undefined,
  { provider, baseUrl }: { provider: string; baseUrl: string | null },
): void {
  if (!frozen || !baseUrl) return;
  frozen.addresses = { [provider]: baseUrl, ...frozen.addresses };
  const first = frozen.addresses[provider];
  if (first === baseUrl) return;
  throw setupChanged([
    `This run began on ${first}, and the provider's address is now ${baseUrl}.`,
    `这次运行开始时用的是 ${first}，现在服务商的地址是 ${baseUrl}。`,
  ]);
}
