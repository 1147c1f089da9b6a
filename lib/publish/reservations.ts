import { once } from "node:events";
import type { Database } from "@/lib/db/schema";
import { toAppError } from "@/lib/errors";
import { sum } from "@/lib/prompt/trim";
import { reserve } from "./budget";
import { livePublication } from "./publications";

interface Hold {
  tokens: number;
  settled: Promise<void>;
}

/** The calls of one publication that hold tokens on this server. */
export class Reservations {
  private readonly held = new Set<Hold>();

  constructor(
    private readonly db: Database,
    private readonly publication: string,
  ) {}

  /** `reserve`, but a call that lacks room only because of what others hold waits to see what they use. */
  async take(tokens: number, ofHistory: number, signal: AbortSignal): ReturnType<typeof reserve> {
    for (;;) {
      signal.throwIfAborted();
      const before = [...this.held];
      try {
        return this.hold(tokens, await reserve(this.db, this.publication, tokens, ofHistory));
      } catch (error) {
        const others = [...new Set([...before, ...this.held])];
        if (toAppError(error).code !== "budget_spent" || others.length === 0 || !(await this.couldFit(tokens, others)))
          throw error;
        const ended = new AbortController();
        const left = signal.aborted || once(signal, "abort", { signal: ended.signal }).catch(() => undefined);
        await Promise.race([left, ...others.map(({ settled }) => settled)]);
        ended.abort();
      }
    }
  }

  private async couldFit(tokens: number, others: Hold[]): Promise<boolean> {
    const { settings, spentToday } = await livePublication(this.db, this.publication);
    const { dailyTokens } = settings.limits;
    return tokens <= Math.min(dailyTokens, dailyTokens - spentToday + sum(others.map((other) => other.tokens)));
  }

  private hold(tokens: number, settle: (used: number) => Promise<void>): (used: number) => Promise<void> {
    let release = (): void => undefined;
    const settled = new Promise<void>((resolve) => {
      release = resolve;
    });
    const hold = { tokens, settled };
    this.held.add(hold);
    return (used) =>
      settle(used).finally(() => {
        this.held.delete(hold);
        release();
      });
  }
}
