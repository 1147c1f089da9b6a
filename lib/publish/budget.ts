import type { Database } from "@/lib/db/schema";
import { AppError } from "@/lib/errors";
import { livePublication, today } from "./publications";

// Each limit is one conditional write, so that it holds under concurrent requests and across servers.

export const MINUTE_MS = 60_000;

export async function countMessage(db: Database, visitor: string, limit: number): Promise<void> {
  const now = Date.now();
  await db
    .deleteFrom("visitor_rates")
    .where("visitor", "=", visitor)
    .where("minute_start", "<=", now - MINUTE_MS)
    .execute();
  const counted = await db
    .insertInto("visitor_rates")
    .values({ visitor, minute_start: now, calls: 1 })
    .onConflict((conflict) =>
      conflict
        .column("visitor")
        .doUpdateSet((row) => ({ calls: row("visitor_rates.calls", "+", 1) }))
        .where("visitor_rates.calls", "<", limit),
    )
    .returning("calls")
    .executeTakeFirst();
  if (counted) return;
  throw new AppError("too_fast", 429, [
    `You may send ${limit} ${limit === 1 ? "message" : "messages"} a minute. Wait a little, then retry.`,
    `每分钟最多发送 ${limit} 条消息，请稍等片刻再试。`,
  ]);
}

export function spentUp(newChatFits = false): AppError {
  const advice = newChatFits
    ? [
        "Start a new conversation, which needs less, or come back after 00:00 UTC.",
        "可以开始新对话以减少用量，或在 UTC 0 点（北京时间 8 点）之后再来。",
      ]
    : ["Come back after 00:00 UTC.", "请在 UTC 0 点（北京时间 8 点）之后再来。"];
  return new AppError("budget_spent", 429, [
    `Today's allowance for this assistant has no room for that message. ${advice[0]}`,
    `这个助手今天的额度不够处理这条消息。${advice[1]}`,
  ]);
}

/** Coming back tomorrow would not help. */
function neverFits(): AppError {
  return new AppError("budget_spent", 429, [
    "That message needs more than this assistant's whole daily allowance. Shorten it, or tell the assistant's owner.",
    "这条消息超过了这个助手一整天的额度。请缩短，或告诉助手的所有者。",
  ]);
}

/**
 * Takes the most that a call can cost from the day's budget, and gives the function that returns what was not used.
 * What a dead server had taken stays spent until the day ends.
 */
export async function reserve(
  db: Database,
  id: string,
  tokens: number,
  ofHistory: number,
): Promise<(used: number) => Promise<void>> {
  const { settings, spentToday } = await livePublication(db, id);
  const [day, { dailyTokens }] = [today(), settings.limits];
  const own = db.updateTable("publications").where("id", "=", id);
  if (spentToday === 0) await own.set({ day, spent: 0 }).where("day", "<", day).execute();
  const add = (amount: number) => own.set((row) => ({ spent: row("spent", "+", amount) })).where("day", ">=", day);
  const taken = await add(tokens)
    .where("spent", "<=", dailyTokens - tokens)
    .returning("day")
    .executeTakeFirst();
  if (!taken && tokens - ofHistory > dailyTokens) throw neverFits();
  if (!taken) throw spentUp(ofHistory > 0 && tokens - ofHistory <= dailyTokens - spentToday);
  return async (used) => {
    await add(used - tokens)
      .where("day", "=", taken.day)
      .execute();
  };
}
