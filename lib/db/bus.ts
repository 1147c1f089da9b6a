import { setTimeout as sleep } from "node:timers/promises";

// A class that asks all at once makes hundreds of changes a second, and a screen needs few of them.
const QUIET_MS = 250;

/** Tells listeners that something changed, and not what. Between servers it travels over `relay`. */
export class Bus {
  private readonly listeners = new Set<{ topics: readonly string[]; wake(): void }>();
  private readonly unsent = new Set<string>();

  constructor(private readonly relay?: (topic: string) => void) {}

  /** Whether other servers may be listening. */
  get isShared(): boolean {
    return this.relay !== undefined;
  }

  publish(topic: string): void {
    if (this.unsent.has(topic)) return;
    this.unsent.add(topic);
    setTimeout(() => {
      this.unsent.delete(topic);
      if (this.relay) this.relay(topic);
      else this.deliver(topic);
    }, QUIET_MS / 5).unref();
  }

  /** Without a topic it wakes everyone, as after a gap in which news may have been missed. */
  deliver(topic?: string): void {
    for (const { topics, wake } of this.listeners) if (topic === undefined || topics.includes(topic)) wake();
  }

  /** Yields once at the start, and then after each change, until it is aborted. */
  async *listen(topics: readonly string[], signal: AbortSignal): AsyncGenerator<void, void> {
    const listener = { topics, wake: (): void => undefined };
    const stop = (): void => listener.wake();
    this.listeners.add(listener);
    signal.addEventListener("abort", stop);
    try {
      while (!signal.aborted) {
        const news = new Promise<void>((resolve) => {
          listener.wake = resolve;
        });
        yield;
        await Promise.all([news, sleep(QUIET_MS)]);
      }
    } finally {
      this.listeners.delete(listener);
      signal.removeEventListener("abort", stop);
    }
  }
}
