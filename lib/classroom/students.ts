import { createHash, randomBytes, randomUUID } from "node:crypto";
import { setImmediate } from "node:timers/promises";
import type { Selectable } from "kysely";
import type { Actor } from "@/lib/actor";
import type { Database, Tables } from "@/lib/db/schema";
import { AppError } from "@/lib/errors";
import { type ClassRecord, getClass } from "./classes";
import { byStanding, type Score, type StudentStanding, type StudentTexts } from "./types";

export const MAX_STUDENTS = 500;
const TEXTS_AT_ONCE = 20;

export type StudentRow = Selectable<Tables["students"]>;

/** A student in their class. */
export interface Seat {
  student: StudentRow;
  room: ClassRecord;
}

/** Only the hash is stored, so that a copy of the database lets nobody in. */
const hashOf = (token: string): string => createHash("sha256").update(token).digest("hex");

function notInClass(): AppError {
  return new AppError("not_in_class", 401, [
    "You are no longer in this class. Ask your teacher.",
    "你已不在这个课堂里，请询问老师。",
  ]);
}

export async function addStudent(
  db: Database,
  room: ClassRecord,
  nickname: string,
): Promise<{ actor: Actor; token: string }> {
  const [id, token] = [`student-${randomUUID()}`, randomBytes(24).toString("base64url")];
  const present = await db
    .selectFrom("students")
    .select(({ fn }) => fn.countAll().as("count"))
    .where("class", "=", room.id)
    .executeTakeFirst();
  if (Number(present?.count) >= MAX_STUDENTS) {
    throw new AppError("class_full", 409, [
      `A class holds ${MAX_STUDENTS} students. Ask your teacher for another.`,
      `一个课堂最多 ${MAX_STUDENTS} 人，请老师另开一个。`,
    ]);
  }
  const added = await db
    .insertInto("students")
    .values({
      id,
      class: room.id,
      nickname,
      nickname_key: nickname.normalize("NFKC").toLowerCase(),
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
}

export async function identifyStudent(db: Database, token: string): Promise<Actor | null> {
  const row = await db.selectFrom("students").select("id").where("token_hash", "=", hashOf(token)).executeTakeFirst();
  return row ? { role: "student", id: row.id } : null;
}

export async function seatOf(db: Database, id: string): Promise<Seat> {
  const student = await db.selectFrom("students").selectAll().where("id", "=", id).executeTakeFirst();
  if (!student) throw notInClass();
  return { student, room: await getClass(db, student.class) };
}

/** What they spent stays counted against the class. False if they were not in it. */
export async function removeStudent(db: Database, classId: string, id: string): Promise<boolean> {
  const removed = await db
    .deleteFrom("students")
    .where("class", "=", classId)
    .where("id", "=", id)
    .returning("id")
    .executeTakeFirst();
  if (removed) await db.deleteFrom("persona_versions").where("actor", "=", id).execute();
  return removed !== undefined;
}

export async function standings(db: Database, classId: string): Promise<StudentStanding[]> {
  const rows = await db
    .selectFrom("students")
    .select(["id", "nickname", "spent", "attempts", "best"])
    .where("class", "=", classId)
    .orderBy("joined_at")
    .execute();
  return rows.map((row) => ({ ...row, best: JSON.parse(row.best) })).sort((a, b) => byStanding(a.best, b.best));
}

/** Adds their personas, a few students at a time, and lets other requests in between. One who has left is skipped. */
export async function* withTexts(
  db: Database,
  students: StudentStanding[],
): AsyncGenerator<StudentStanding & StudentTexts, void> {
  for (let at = 0; at < students.length; at += TEXTS_AT_ONCE) {
    const some = students.slice(at, at + TEXTS_AT_ONCE);
    const rows = await db
      .selectFrom("students")
      .select(["id", "source", "best_source as bestSource"])
      .where(
        "id",
        "in",
        some.map(({ id }) => id),
      )
      .execute();
    yield* some.flatMap((student) => rows.filter(({ id }) => id === student.id).map((row) => ({ ...student, ...row })));
    await setImmediate();
  }
}

export async function textsOf(db: Database, classId: string, id: string): Promise<StudentTexts> {
  const row = await db
    .selectFrom("students")
    .select(["source", "best_source as bestSource"])
    .where("class", "=", classId)
    .where("id", "=", id)
    .executeTakeFirst();
  if (row) return row;
  throw new AppError("not_found", 404, ["That student is no longer in this class.", "这名学生已不在这个课堂里。"]);
}

/** Counts the attempt, and keeps it if it is their best. */
export async function recordScore(db: Database, student: StudentRow, score: Score, source: string): Promise<void> {
  const isBest = byStanding(score, JSON.parse(student.best)) < 0;
  const counted = await db
    .updateTable("students")
    .set((row) => ({
      attempts: row("attempts", "+", 1),
      ...(isBest && { best: JSON.stringify(score), best_source: source }),
    }))
    .where("id", "=", student.id)
    .where("best", "=", student.best)
    .returning("id")
    .executeTakeFirst();
  // Another attempt of theirs finished in between.
  if (!counted) await recordScore(db, (await seatOf(db, student.id)).student, score, source);
}
