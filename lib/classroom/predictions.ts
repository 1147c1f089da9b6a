import type { Selectable } from "kysely";
import type { Database, Tables } from "@/lib/db/schema";
import { AppError } from "@/lib/errors";
import { requireOpen } from "./budget";
import type { Seat } from "./students";
import type { ClassStep } from "./types";

export async function isRevealed(db: Database, classId: string, at: ClassStep | null): Promise<boolean> {
  if (!at) return false;
  const reveals = db.selectFrom("reveals").select("step").where("class", "=", classId);
  return (await reveals.where("lesson", "=", at.lesson).where("step", "=", at.step).executeTakeFirst()) !== undefined;
}

/** Kept for each step, so that coming back to one does not open its vote again. */
export async function setRevealed(db: Database, classId: string, at: ClassStep, revealed: boolean): Promise<void> {
  if (revealed) {
    const adding = db.insertInto("reveals").values({ class: classId, lesson: at.lesson, step: at.step });
    await adding.onConflict((conflict) => conflict.doNothing()).execute();
  } else {
    const removing = db.deleteFrom("reveals").where("class", "=", classId);
    await removing.where("lesson", "=", at.lesson).where("step", "=", at.step).execute();
  }
}

/** Counts the vote, or says why not. */
export async function predict(db: Database, { student, room }: Seat, at: ClassStep, choice: number): Promise<void> {
  const { lesson, step } = at;
  requireOpen(room);
  if (room.step?.lesson !== lesson || room.step.step !== step) {
    throw new AppError("other_step", 409, [
      "That was not counted: the class is on another step. Go to the class's step to predict.",
      "这次预测没有计入：课堂正在别的步骤。请回到课堂当前步骤再预测。",
    ]);
  }
  if (await isRevealed(db, room.id, at)) {
    throw new AppError("vote_closed", 409, [
      "That was not counted: the answer has been shown. You can predict again at the next step.",
      "这次预测没有计入：答案已经揭晓。下一步可以再预测。",
    ]);
  }
  await db
    .insertInto("predictions")
    .values({ student: student.id, lesson, step, choice })
    .onConflict((conflict) => conflict.columns(["student", "lesson", "step"]).doUpdateSet({ choice }))
    .execute();
}

export async function predictionsOf(
  db: Database,
  classId: string,
  only: { at?: ClassStep; student?: string } = {},
): Promise<Selectable<Tables["predictions"]>[]> {
  let query = db
    .selectFrom("predictions")
    .innerJoin("students", "students.id", "predictions.student")
    .selectAll("predictions")
    .where("class", "=", classId);
  if (only.at) query = query.where("lesson", "=", only.at.lesson).where("step", "=", only.at.step);
  if (only.student) query = query.where("student", "=", only.student);
  return query.orderBy("lesson").orderBy("step").execute();
}
