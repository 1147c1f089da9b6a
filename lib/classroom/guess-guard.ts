import { setTimeout as sleep } from "node:timers/promises";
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
 * A whole class shares one address, so nobody is ever locked out. After many misses all attempts take turns,
 * ten a second: a right code still gets in, and trying half of the 887 million takes over a year.
 */
export class GuessGuard {
  private forgivenAt = 0;
  private nextTurnAt = 0;

  /** Gives undefined for a miss, or throws once there have been many. */
  async attempt<Found>(look: () => Promise<Found | undefined>): Promise<Found | undefined> {
    const now = Date.now();
    const isSlowed = this.forgivenAt - now >= FREE_MISSES * FORGIVE_MS;
    // Counted as a miss until it is known, or a burst would be over before the first was counted.
    this.forgivenAt = Math.min(Math.max(this.forgivenAt, now) + FORGIVE_MS, now + 2 * FREE_MISSES * FORGIVE_MS);
    if (isSlowed) {
      if (this.nextTurnAt - now > MAX_WAITING * SLOW_MS) throw tooManyGuesses();
      this.nextTurnAt = Math.max(this.nextTurnAt, now) + SLOW_MS;
      await sleep(this.nextTurnAt - now);
    }
    const found = await look();
    if (found) this.forgivenAt -= FORGIVE_MS;
    else if (isSlowed) throw tooManyGuesses();
    return found;
  }
}
