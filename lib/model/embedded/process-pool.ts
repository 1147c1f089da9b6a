import type { ModelProcess } from "./model-process";
import type { Whose } from "./prompt-cache";
import type { EmbeddedEndpoint } from "./types";

const SPARE_IDLE_MS = 60_000;

/**
 * The running models. Several may run at once, for a comparison.
 * All but the one used last are stopped after a minute without work.
 */
export class ProcessPool {
  private readonly entries = new Map<string, { child: ModelProcess; usedAt: number }>();
  private readonly sweeper = setInterval(() => void this.stopSpares(), SPARE_IDLE_MS / 4).unref();

  add(id: string, child: ModelProcess): void {
    this.entries.set(id, { child, usedAt: Date.now() });
    void child.exited.then(() => {
      if (this.entries.get(id)?.child === child) this.entries.delete(id);
    });
  }

  peek(id: string): EmbeddedEndpoint | null {
    return this.entries.get(id)?.child.endpoint ?? null;
  }

  take(id: string): EmbeddedEndpoint | null {
    const entry = this.entries.get(id);
    if (entry) entry.usedAt = Date.now();
    return this.peek(id);
  }

  async stop(id: string): Promise<void> {
    const entry = this.entries.get(id);
    this.entries.delete(id);
    await entry?.child.stop();
  }

  async close(): Promise<void> {
    clearInterval(this.sweeper);
    await Promise.all([...this.entries.keys()].map((id) => this.stop(id)));
  }

  /** A process that does not answer has died, and holds nothing. */
  async forget(whose: Whose): Promise<void> {
    await Promise.allSettled([...this.entries.values()].map(({ child }) => child.forget(whose)));
  }

  private async stopSpares(): Promise<void> {
    const spares = [...this.entries].sort(([, a], [, b]) => b.usedAt - a.usedAt).slice(1);
    for (const [id, entry] of spares) {
      const idle = await entry.child.idleMs().catch(() => 0);
      if (Math.min(idle, Date.now() - entry.usedAt) >= SPARE_IDLE_MS) await this.stop(id);
    }
  }
}
