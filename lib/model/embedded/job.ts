import { EventEmitter, once } from "node:events";
import type { StatusEvent } from "@/lib/model/status";
import { cancelled } from "./errors";

export interface Progress {
  signal: AbortSignal;
  report(status: StatusEvent): void;
}

const PROGRESS_INTERVAL_MS = 200;

/** Work that many can wait on. It outlives its waiters, and stops only when it is cancelled. */
export class Job<T> {
  status: StatusEvent;
  readonly result: Promise<T>;
  /** Resolves when the work has ended, well or badly. */
  readonly ended: Promise<void>;
  private done = false;
  private announcedAt = 0;
  private readonly changes = new EventEmitter().setMaxListeners(0);
  private readonly controller = new AbortController();

  constructor(first: StatusEvent, work: (progress: Progress) => Promise<T>) {
    const { signal } = this.controller;
    this.status = first;
    this.result = work({ signal, report: (status) => this.report(status) }).catch((error) => {
      throw signal.aborted ? signal.reason : error;
    });
    const end = (): void => {
      this.done = true;
      this.changes.emit("change");
    };
    this.ended = this.result.then(end, end);
  }

  cancel(): void {
    this.controller.abort(cancelled());
  }

  /** A slow reader gets the latest status, not a backlog. */
  async *follow(signal: AbortSignal): AsyncGenerator<StatusEvent, T> {
    let seen: StatusEvent | undefined;
    while (!this.done) {
      signal.throwIfAborted();
      if (seen === this.status) await once(this.changes, "change", { signal }).catch(() => signal.throwIfAborted());
      else {
        seen = this.status;
        yield seen;
      }
    }
    return await this.result;
  }

  private report(status: StatusEvent): void {
    const isLast = status.phase === "download" && status.received === status.total;
    const midway = status.phase === this.status.phase && /download|convert/.test(status.phase) && !isLast;
    this.status = status;
    if (midway && Date.now() - this.announcedAt < PROGRESS_INTERVAL_MS) return;
    this.announcedAt = Date.now();
    this.changes.emit("change");
  }
}
