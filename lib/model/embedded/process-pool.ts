import type { ModelProcess } from "./model-process";
import type { EmbeddedEndpoint } from "./types";

const SPARE_IDLE_MS = 60_000;

/**
 * The running models. Several may run at once, for a comparison, and then they split the cores.
 * All but the one used last are stopped after a minute without work.
 */
export class ProcessPool {
  private readonly entries = new Map<string, { child: ModelProcess; usedAt: number }>();
  private readonly sweeper = setInterval(() => void this.stopSpares(), SPARE_IDLE_MS / 4).unref();

  add(id: string, child: ModelProcess): void {
    this.entries.set(id, { child, usedAt: Date.now() });
    this.shareCores();
    void child.exited.then(() => {
      if (this.entries.get(id)?.child === child) this.entries.delete(id);
      this.shareCores();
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

  private shareCores(): void {
    for (const { child } of this.entries.values()) child.share(this.entries.size);
  }

  private async stopSpares(): Promise<void> {
    const spares = [...this.entries].sort(([, a], [, b]) => b.usedAt - a.usedAt).slice(1);
    for (const [id, entry] of spares) {
      const idle = await entry.child.idleMs().catch(() => 0);
      if (Math.min(idle, Date.now() - entry.usedAt) >= SPARE_IDLE_MS) await this.stop(id);
    }
  }
}
