import { randomUUID } from "node:crypto";
import type { Actor } from "@/lib/actor";
import type { Database } from "@/lib/db/schema";
import { AppError } from "@/lib/errors";
import type { ToolCall } from "@/lib/prompt/messages";
import type { TurnInput } from "./input";

const KEPT_MS = 7 * 24 * 60 * 60 * 1000;

/** A turn that waits for the user. Its input holds the messages so far. */
export interface PausedTurn {
  version: 1;
  input: TurnInput;
  /** The first is the one that was asked about. */
  calls: ToolCall[];
  modelCalls: number;
}

export async function pauseTurn(db: Database, turn: PausedTurn): Promise<string> {
  const id = randomUUID();
  const now = Date.now();
  await db
    .deleteFrom("paused_turns")
    .where("paused_at", "<", now - KEPT_MS)
    .execute();
  await db
    .insertInto("paused_turns")
    .values({ id, actor: turn.input.actor.id, state: JSON.stringify(turn), paused_at: now })
    .execute();
  return id;
}

/** Taking the row removes it, so of any number of requests one gets the turn, and the call runs at most once. */
export async function claimTurn(db: Database, actor: Actor, id: string): Promise<PausedTurn> {
  const row = await db
    .deleteFrom("paused_turns")
    .where("id", "=", id)
    .where("actor", "=", actor.id)
    .returning("state")
    .executeTakeFirst();
  if (row) return JSON.parse(row.state);
  throw new AppError("approval_gone", 409, [
    "This call was already approved or refused, or has waited over a week. Nothing was run now. Retry to ask again.",
    "这次调用已被批准或拒绝，或已等待超过一周。本次没有执行任何操作。可点“重试”重新提问。",
  ]);
}
