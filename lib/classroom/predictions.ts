import type { Selectable } from "kysely";
import type { Database, Tables } from "@/lib/db/schema";
import type { ClassStep } from "./types";

export async function predict(
  db: Database,
  student: string,
  { lesson, step }: ClassStep,
  choice: number,
): Promise<void> {
  await db
    .insertInto("predictions")
    .values({ student, lesson, step, choice })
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
