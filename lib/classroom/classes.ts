import { randomBytes, randomInt, randomUUID } from "node:crypto";
import type { Selectable, Updateable } from "kysely";
import type { Database, Tables } from "@/lib/db/schema";
import { scrubDeleted } from "@/lib/db/scrub";
import { AppError } from "@/lib/errors";
import { checksFor, type Suite } from "@/lib/lab/suite-types";
import type { ChallengeBrief, ClassLimits, ClassStatus, ClassStep, ClassSummary } from "./types";

// No 0, O, 1, I or L, which are misread from a projector.
const CODE_LETTERS = "23456789ABCDEFGHJKMNPQRSTUVWXYZ";
const CODE_LENGTH = 6;

export interface Challenge {
  id: string;
  /** A copy, so that editing the file does not move the goal. */
  suite: Suite;
}

export interface ClassRecord extends ClassSummary {
  secret: string;
  /** What each student's persona starts as. */
  source: string;
  limits: ClassLimits;
  spent: number;
  step: ClassStep | null;
  follow: boolean;
  attachments: boolean;
  challenge: Challenge | null;
}

function toClass({
  created_at,
  limits,
  step,
  challenge,
  follow,
  attachments,
  status,
  ...row
}: Selectable<Tables["classes"]>): ClassRecord {
  return {
    ...row,
    status: status as ClassStatus,
    createdAt: created_at,
    limits: JSON.parse(limits),
    step: JSON.parse(step),
    challenge: JSON.parse(challenge),
    follow: follow === 1,
    attachments: attachments === 1,
  };
}

export function toSummary({ id, title, code, status, createdAt }: ClassRecord): ClassSummary {
  return { id, title, code, status, createdAt };
}

export function toBrief({ id, suite }: Challenge): ChallengeBrief {
  const tests = suite.tests.flatMap(({ question, hidden }, at) =>
    hidden ? [] : { question, checks: checksFor(suite, at) },
  );
  return { id, description: suite.description, tests, hidden: suite.tests.length - tests.length };
}

export async function createClass(
  db: Database,
  title: string,
  source: string,
  limits: ClassLimits,
): Promise<ClassRecord> {
  const row = await db
    .insertInto("classes")
    .values({
      id: randomUUID(),
      code: Array.from({ length: CODE_LENGTH }, () => CODE_LETTERS[randomInt(CODE_LETTERS.length)]).join(""),
      secret: randomBytes(12).toString("base64url"),
      title,
      status: "open",
      source,
      limits: JSON.stringify(limits),
      spent: 0,
      step: "null",
      follow: 1,
      attachments: 0,
      challenge: "null",
      created_at: Date.now(),
    })
    .onConflict((conflict) => conflict.doNothing())
    .returningAll()
    .executeTakeFirst();
  return row ? toClass(row) : createClass(db, title, source, limits);
}

export async function listClasses(db: Database): Promise<ClassSummary[]> {
  return (await db.selectFrom("classes").selectAll().orderBy("created_at", "desc").execute())
    .map(toClass)
    .map(toSummary);
}

export async function getClass(db: Database, id: string): Promise<ClassRecord> {
  const row = await db.selectFrom("classes").selectAll().where("id", "=", id).executeTakeFirst();
  if (row) return toClass(row);
  throw new AppError("not_found", 404, [
    "There is no such class. It may have been deleted.",
    "没有这个课堂，它可能已被删除。",
  ]);
}

/** By its code as people type it, or by its secret. An ended class takes nobody in. */
export async function findOpenClass(
  db: Database,
  by: "code" | "secret",
  given: string,
): Promise<ClassRecord | undefined> {
  const value =
    by === "code"
      ? given
          .normalize("NFKC")
          .replace(/[^\da-z]/gi, "")
          .toUpperCase()
      : given;
  const row = await db
    .selectFrom("classes")
    .selectAll()
    .where(by, "=", value)
    .where("status", "!=", "ended")
    .executeTakeFirst();
  return row && toClass(row);
}

export type ClassChange = Partial<
  Pick<ClassRecord, "status" | "limits" | "step" | "follow" | "attachments" | "challenge">
>;

export async function changeClass(db: Database, id: string, given: ClassChange): Promise<void> {
  const change: Updateable<Tables["classes"]> = { status: given.status };
  for (const key of ["follow", "attachments"] as const) if (given[key] !== undefined) change[key] = Number(given[key]);
  for (const key of ["limits", "step", "challenge"] as const) change[key] = JSON.stringify(given[key]);
  if (Object.values(change).every((value) => value === undefined)) return;
  await db.transaction().execute(async (transaction) => {
    await transaction.updateTable("classes").set(change).where("id", "=", id).execute();
    if (!given.challenge) return;
    await transaction
      .updateTable("students")
      .set({ best: "null", best_source: null, attempts: 0 })
      .where("class", "=", id)
      .execute();
  });
}

/** What students leave in tables that no foreign key ties to them. */
export async function deleteTraces(db: Database, students: string[]): Promise<void> {
  if (students.length === 0) return;
  for (const table of ["persona_versions", "paused_turns"] as const)
    await db.deleteFrom(table).where("actor", "in", students).execute();
}

/** Students and predictions go with their class. Gives the ids of the students who were in it. */
export async function deleteClass(db: Database, id: string): Promise<string[]> {
  const gone = await db.transaction().execute(async (transaction) => {
    // First, so that nobody joins on another server meanwhile.
    await transaction.updateTable("classes").set({ status: "ended" }).where("id", "=", id).execute();
    const rows = await transaction.selectFrom("students").select("id").where("class", "=", id).execute();
    const students = rows.map((student) => student.id);
    await deleteTraces(transaction, students);
    await transaction.deleteFrom("classes").where("id", "=", id).execute();
    return students;
  });
  await scrubDeleted(db);
  return gone;
}

export async function classExists(db: Database, id: string): Promise<boolean> {
  return (await db.selectFrom("classes").select("id").where("id", "=", id).executeTakeFirst()) !== undefined;
}
