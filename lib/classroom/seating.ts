import { createHash, randomBytes, randomUUID } from "node:crypto";
import type { Actor } from "@/lib/actor";
import type { Database } from "@/lib/db/schema";
import { AppError } from "@/lib/errors";
import type { ClassRecord } from "./classes";
import { nicknameKey } from "./nickname";

export const MAX_STUDENTS = 500;

/** Only the hash is stored, so that a copy of the database lets nobody in. */
export const hashOf = (token: string): string => createHash("sha256").update(token).digest("hex");

export function wrongCode(): AppError {
  return new AppError("wrong_code", 404, [
    "No open class has that code. Check it with your teacher.",
    "没有使用这个课堂码的课堂，请向老师核对。",
  ]);
}

async function requireFreeSeat(db: Database, classId: string, replaced = ""): Promise<void> {
  // Writing the class's row makes other servers wait, so nobody sits down between the count and the new row.
  const locked = await db
    .updateTable("classes")
    .set((row) => ({ spent: row.ref("spent") }))
    .where("id", "=", classId)
    .where("status", "!=", "ended")
    .returning("id")
    .executeTakeFirst();
  if (!locked) throw wrongCode();
  const present = await db
    .selectFrom("students")
    .select(({ fn }) => fn.countAll().as("count"))
    .where("class", "=", classId)
    .where("id", "!=", replaced)
    .executeTakeFirst();
  if (Number(present?.count) < MAX_STUDENTS) return;
  throw new AppError("class_full", 409, [
    `A class holds ${MAX_STUDENTS} students. Ask your teacher for another.`,
    `一个课堂最多 ${MAX_STUDENTS} 人，请老师另开一个。`,
  ]);
}

/** `replaced` is a student who is about to give up their seat for this one. */
export function addStudent(
  db: Database,
  room: ClassRecord,
  nickname: string,
  replaced?: string,
): Promise<{ actor: Actor; token: string }> {
  const [id, token] = [`student-${randomUUID()}`, randomBytes(24).toString("base64url")];
  return db.transaction().execute(async (transaction) => {
    await requireFreeSeat(transaction, room.id, replaced);
    const added = await transaction
      .insertInto("students")
      .values({
        id,
        class: room.id,
        nickname,
        nickname_key: nicknameKey(nickname),
        token_hash: hashOf(token),
        source: room.source,
        spent: 0,
        minute_start: 0,
        minute_calls: 0,
        best: "null",
        best_source: null,
        attempts: 0,
        joined_at: Date.now(),
      })
      .onConflict((conflict) => conflict.doNothing())
      .returning("id")
      .executeTakeFirst();
    if (added) return { actor: { role: "student", id }, token };
    throw new AppError("nickname_taken", 409, [
      `Someone here is called "${nickname}" already. Choose another nickname.`,
      `已经有人叫“${nickname}”了，请换一个昵称。`,
    ]);
  });
}
