import { AppError } from "@/lib/errors";

// An open editor makes about 200 requests a minute, and a visible tab holds one stream.
export const MAX_REQUESTS_A_MINUTE = 1200;
export const MAX_OPEN_STREAMS = 20;
const MINUTE_MS = 60_000;

/** Bounds what one student can ask of this server apart from model calls, which have their own budget. */
export class Traffic {
  private readonly requests = new Map<string, number>();
  private readonly streams = new Map<string, number>();
  private minuteEndsAt = 0;

  count(studentId: string): void {
    if (Date.now() >= this.minuteEndsAt) {
      this.requests.clear();
      this.minuteEndsAt = Date.now() + MINUTE_MS;
    }
    const made = (this.requests.get(studentId) ?? 0) + 1;
    this.requests.set(studentId, made);
    if (made <= MAX_REQUESTS_A_MINUTE) return;
    throw new AppError("too_fast", 429, [
      `You may make ${MAX_REQUESTS_A_MINUTE} requests a minute. Close your other tabs, and retry in a minute.`,
      `每分钟最多发送 ${MAX_REQUESTS_A_MINUTE} 个请求。请关闭其他标签页，一分钟后再试。`,
    ]);
  }

  async *hold<Event>(studentId: string, events: AsyncIterable<Event>): AsyncGenerator<Event, void> {
    const open = this.streams.get(studentId) ?? 0;
    if (open >= MAX_OPEN_STREAMS) {
      throw new AppError("too_many_streams", 429, [
        `You may follow the class in ${MAX_OPEN_STREAMS} tabs at once. Close some, then reload.`,
        `最多可同时在 ${MAX_OPEN_STREAMS} 个标签页中跟随课堂。请关闭一些，然后刷新。`,
      ]);
    }
    this.streams.set(studentId, open + 1);
    try {
      yield* events;
    } finally {
      const left = (this.streams.get(studentId) ?? 1) - 1;
      if (left > 0) this.streams.set(studentId, left);
      else this.streams.delete(studentId);
    }
  }
}
