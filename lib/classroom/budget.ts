import type { Database } from "@/lib/db/schema";
import { AppError } from "@/lib/errors";
import type { ClassRecord } from "./classes";
import { addSpent, holdReservation, noteReservation } from "./reservations";
import { type Seat, seatOf } from "./students";

// Every limit is one conditional UPDATE, so that it holds under concurrent requests and across servers.

const MINUTE_MS = 60_000;

export function requireOpen({ status }: ClassRecord): void {
  if (status === "paused")
    throw new AppError("class_paused", 403, [
      "Your teacher has paused the class. Try again when it goes on.",
      "老师暂停了课堂，请等恢复后再试。",
    ]);
  if (status === "ended")
    throw new AppError("class_ended", 403, [
      "This class has ended. You can still read and export your chats.",
      "课堂已经结束。你仍可以查看和导出自己的对话。",
    ]);
}

export async function countCall(db: Database, { student, room }: Seat): Promise<void> {
  const now = Date.now();
  const own = db.updateTable("students").where("id", "=", student.id);
  if (student.minute_start <= now - MINUTE_MS)
    await own
      .set({ minute_start: now, minute_calls: 0 })
      .where("minute_start", "<=", now - MINUTE_MS)
      .execute();
  const limit = room.limits.callsPerMinute;
  const counting = own.set((row) => ({ minute_calls: row("minute_calls", "+", 1) })).where("minute_calls", "<", limit);
  if (await counting.returning("id").executeTakeFirst()) return;
  throw new AppError("too_fast", 429, [
    `You may ask ${limit} times a minute. Wait a little, then retry.`,
    `每分钟最多提问 ${limit} 次，请稍等片刻再试。`,
  ]);
}

function spentUp(whose: "students" | "classes", needed: number, newChatFits: boolean): AppError {
  const [orElse, orElseInChinese] = newChatFits
    ? ["Start a new chat to send less history, or ask", "可以新建对话以少发历史，或"]
    : ["Ask", ""];
  const [english, chinese] = whose === "students" ? ["Your", "你的"] : ["The class's", "全班的"];
  return new AppError("budget_spent", 429, [
    `${english} token budget has no room for this request, which could take ${needed} tokens. ${orElse} your teacher to raise the budget.`,
    `${chinese} token 额度不够这次请求（最多需要 ${needed} 个）。${orElseInChinese}请老师提高额度。`,
  ]);
}

/**
 * Takes the most that a call can cost from both budgets before it is made, and gives the function that returns what
 * was not used. If the server dies in between, the reservation expires. `ofHistory` is what a new chat would save.
 */
export async function reserve(
  db: Database,
  studentId: string,
  tokens: number,
  ofHistory = 0,
): Promise<(used: number) => Promise<void>> {
  const { student, room } = await seatOf(db, studentId);
  requireOpen(room);
  const { studentTokens, classTokens } = room.limits;
  const left = Math.min(studentTokens - student.spent, classTokens - room.spent);
  const newChatFits = ofHistory > 0 && tokens - ofHistory <= left;
  const reservation = await db.transaction().execute(async (transaction) => {
    const classHasRoom = await addSpent(transaction, "classes", room.id, tokens, classTokens);
    if (!(await addSpent(transaction, "students", studentId, tokens, studentTokens)))
      throw spentUp("students", tokens, newChatFits);
    if (!classHasRoom) throw spentUp("classes", tokens, newChatFits);
    return noteReservation(transaction, { class: room.id, student: studentId }, tokens);
  });
  return holdReservation(db, reservation);
}
