import { createHash } from "node:crypto";
import { createReadStream } from "node:fs";
import { open, rename, rm, stat } from "node:fs/promises";
import { AppError } from "@/lib/errors";
import type { HubFile } from "./catalogue";
import { badChecksum, hubUnreachable } from "./errors";
import { askHub, hostOf } from "./hub";

const STALL_TIMEOUT_MS = 60_000;
const MAX_RESUMES = 5;

export interface Download {
  url: string;
  file: HubFile;
  /** What an error calls it. */
  label: string;
  target: string;
  signal: AbortSignal;
  onProgress?(received: number, total: number): void;
  onVerify?(): void;
}

/** Zero for a file that is not there. */
export async function sizeOf(file: string): Promise<number> {
  return (await stat(file).catch(() => null))?.size ?? 0;
}

export const partialPath = (target: string): string => `${target}.part`;

async function sha256Of(file: string, signal: AbortSignal): Promise<string> {
  const hash = createHash("sha256");
  for await (const chunk of createReadStream(file, { signal, highWaterMark: 1 << 20 })) hash.update(chunk);
  return hash.digest("hex");
}

async function* chunksOf(response: Response, host: string): AsyncGenerator<Uint8Array> {
  try {
    yield* response.body ?? [];
  } catch (cause) {
    throw hubUnreachable(host, cause);
  }
}

async function fetchRest({ url, file, label, target, signal, onProgress }: Download, offset: number): Promise<void> {
  const stall = new AbortController();
  const response = await askHub(url, label, {
    headers: { "accept-encoding": "identity", ...(offset > 0 && { range: `bytes=${offset}-` }) },
    signal: AbortSignal.any([signal, stall.signal]),
  });
  // A hub that ignores Range sends the whole file again.
  let received = response.status === 206 ? offset : 0;
  const total = file.bytes ?? received + Number(response.headers.get("content-length"));
  const output = await open(partialPath(target), received > 0 ? "a" : "w");
  const timer = setTimeout(() => stall.abort(new Error("no data for a minute")), STALL_TIMEOUT_MS);
  try {
    for await (const chunk of chunksOf(response, hostOf(url))) {
      signal.throwIfAborted();
      timer.refresh();
      await output.appendFile(chunk);
      received += chunk.length;
      if (file.bytes && received > file.bytes) return;
      onProgress?.(received, total);
    }
    await output.sync();
  } finally {
    clearTimeout(timer);
    await output.close();
  }
  if (received < total) throw hubUnreachable(hostOf(url), "the file ended early");
}

/** Resumes what an earlier call left. The file gets its name only once it is verified. */
export async function download(job: Download): Promise<void> {
  const { file, target, signal } = job;
  const partial = partialPath(target);
  // Without a checksum nothing would show that two halves belong together.
  const kept = async (): Promise<number> => (file.sha256 && file.bytes ? sizeOf(partial) : 0);
  for (let resumes = 0; ; resumes++) {
    const offset = await kept();
    if (file.bytes && offset >= file.bytes) break;
    job.onProgress?.(offset, file.bytes ?? 0);
    try {
      await fetchRest(job, offset);
      break;
    } catch (error) {
      const dropped = error instanceof AppError && error.code === "hub_unreachable" && !signal.aborted;
      if (!dropped || resumes === MAX_RESUMES || (await kept()) <= offset) throw error;
    }
  }
  job.onVerify?.();
  if (file.sha256 && (await sha256Of(partial, signal)) !== file.sha256) {
    await rm(partial);
    throw badChecksum(job.label);
  }
  await rename(partial, target);
}
