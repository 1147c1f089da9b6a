import { setTimeout as sleep } from "node:timers/promises";
import type { Database } from "@/lib/db/schema";
import { AppError } from "@/lib/errors";

const FREE_MISSES = 20;
const FORGIVE_MS = 3000;
const SLOW_MS = 100;
const MAX_WAITING = 100;

function tooManyGuesses(): AppError {
  return new AppError("too_many_guesses", 429, [
    "Too many wrong codes were tried. Check the code and try again, or scan the QR code.",
    "错误的课堂码尝试次数过多。请核对后再试，或改扫二维码。",
  ]);
}

/**
 * A whole class shares one address, so nobody is ever locked out. After many misses all attempts, on all servers, take
 * turns, ten a second: a right code still gets in, and trying half of the 887 million takes over a year.
 */
export class GuessGuard {
  /** Until then the line is known to be full, and a flood is refused without a write. */
  private fullUntil = 0;

  constructor(private readonly db: Database) {}

  /** Gives undefined for a miss, or throws once there have been many. */
  async attempt<Found>(look: () => Promise<Found | undefined>): Promise<Found | undefined> {
    if (Date.now() < this.fullUntil) throw tooManyGuesses();
    const waitMs = await this.takeTurn();
    if (waitMs > 0) await sleep(waitMs);
    const found = await look();
    if (found) {
      const forgiving = this.db.updateTable("guesses");
      await forgiving.set((row) => ({ forgiven_at: row("forgiven_at", "-", FORGIVE_MS) })).execute();
    } else if (waitMs > 0) throw tooManyGuesses();
    return found;
  }

  /** Counts a miss until it is known, or a burst would be over before the first was counted. Gives the wait. */
  private takeTurn(): Promise<number> {
    return this.db.transaction().execute(async (transaction) => {
      const only = transaction.updateTable("guesses");
      const locking = only.set((row) => ({ next_turn_at: row.ref("next_turn_at") }));
      const { forgiven_at, next_turn_at } = await locking.returningAll().executeTakeFirstOrThrow();
      const now = Date.now();
      const isSlowed = forgiven_at - now >= FREE_MISSES * FORGIVE_MS;
      this.fullUntil = isSlowed ? next_turn_at - MAX_WAITING * SLOW_MS : 0;
      if (now < this.fullUntil) throw tooManyGuesses();
      const turnAt = isSlowed ? Math.max(next_turn_at, now) + SLOW_MS : now;
      const forgivenAt = Math.min(Math.max(forgiven_at, now) + FORGIVE_MS, now + 2 * FREE_MISSES * FORGIVE_MS);
      await only.set({ forgiven_at: forgivenAt, ...(isSlowed && { next_turn_at: turnAt }) }).execute();
      return turnAt - now;
    });
  }
}
