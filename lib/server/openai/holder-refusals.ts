import type { Database } from "@/lib/db/schema";
import { AppError } from "@/lib/errors";
import { MINUTE_MS } from "@/lib/publish/budget";
import { getKey } from "@/lib/publish/keys";

const DAY_MS = 86_400_000;
const WATCH_MS = 1000;

function retryIn({ code, text }: AppError, status: number, ms: number): AppError {
  return new AppError(code, status, text, { details: { retryAfter: Math.max(1, Math.ceil(ms / 1000)) } });
}

/** Says when to come back. A spent budget is a 402, since Vercel's SDK retries every 429 whatever its headers say. */
export async function withRetryTime(db: Database, account: string, error: unknown): Promise<unknown> {
  if (!(error instanceof AppError)) return error;
  if (error.code === "budget_spent") return retryIn(error, 402, DAY_MS - (Date.now() % DAY_MS));
  if (error.code === "too_busy") return retryIn(error, 429, MINUTE_MS);
  if (error.code !== "too_fast") return error;
  const rates = db.selectFrom("visitor_rates").select("minute_start");
  const rate = await rates.where("visitor", "=", account).executeTakeFirst();
  return retryIn(error, 429, (rate?.minute_start ?? 0) + MINUTE_MS - Date.now());
}

/** Its signal is aborted once the key is gone. It asks the database, since any server may have revoked it. */
export function watchKey(db: Database, key: string): { signal: AbortSignal; stop(): void } {
  const revoked = new AbortController();
  async function look(): Promise<void> {
    if (await getKey(db, key)) return;
    const error = new AppError("wrong_key", 401, [
      "This key has just been revoked. Ask its owner for a new one.",
      "这个密钥刚刚被撤销。请向所有者要一个新的。",
    ]);
    revoked.abort(error);
  }
  // An outage of the database is the turn's to report.
  const timer = setInterval(() => look().catch(() => undefined), WATCH_MS).unref();
  return { signal: revoked.signal, stop: () => clearInterval(timer) };
}
