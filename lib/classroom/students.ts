import { setImmediate } from "node:timers/promises";
import type { Selectable } from "kysely";
import type { Actor } from "@/lib/actor";
import type { Database, Tables } from "@/lib/db/schema";
import { scrubDeleted } from "@/lib/db/scrub";
import { AppError } from "@/lib/errors";
import { type ClassRecord, deleteTraces, getClass } from "./classes";
import { hashOf } from "./seating";
import { disownTests } from "./siege/attacks";
import { byStanding, type OwnSeat, type Score, type StudentStanding, type StudentTexts } from "./types";

const TEXTS_AT_ONCE = 20;

export type StudentRow = Selectable<Tables["students"]>;

/** A student in their class. */
export interface Seat {
  student: StudentRow;
  room: ClassRecord;
}

function notInClass(): AppError {
  return new AppError("not_in_class", 401, [
    "You are no longer in this class. Ask your teacher.",
    "你已不在这个课堂里，请询问老师。",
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

export function toOwnSeat({ student: { id, nickname, source, joined_at }, room }: Seat): OwnSeat {
  return { student: id, class: room.id, title: room.title, nickname, source, joinedAt: joined_at };
}

/** What they spent stays counted against the class. False if they were not in it. */
export async function removeStudent(db: Database, classId: string, id: string): Promise<boolean> {
  const removed = await db.transaction().execute(async (transaction) => {
    const own = transaction.selectFrom("students").select("id").where("class", "=", classId).where("id", "=", id);
    if (await own.executeTakeFirst()) await disownTests(transaction, id);
    const deleting = transaction.deleteFrom("students").where("class", "=", classId).where("id", "=", id);
    const row = await deleting.returning("id").executeTakeFirst();
    if (row) await deleteTraces(transaction, [id]);
    return row !== undefined;
  });
  if (removed) await scrubDeleted(db);
  return removed;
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
