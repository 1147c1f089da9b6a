import type { Database } from "@/lib/db/schema";
import { AppError } from "@/lib/errors";
import type { Locale } from "@/lib/text/locale";
import type { Workspace } from "@/lib/workspace/workspace";
import type { Lesson } from "../lesson-format";
import { loadLesson } from "../lesson-library";
import { predictionsOf } from "../predictions";
import { isSameQuestion, KEPT, textOf, withRun } from "./sighting";
import type { SeenRun, Sighting, StepText, Votes } from "./types";

export type Reading = StepText & { lessonTitle: string };

/** The column `content`. */
export interface StoredStep {
  version: 1;
  /** The teacher's language first. */
  readings: { locale: Locale; text: Reading }[];
  /** Only where the class's predictions at this number are not, or no longer, this step's. */
  votes?: Votes;
}

export function tally({ prediction }: StepText, votes: readonly { choice: number }[]): number[] | undefined {
  return prediction?.options.map((_, at) => votes.filter(({ choice }) => choice === at).length);
}

/** The file may have been broken or deleted since the teacher's page read it. */
function lessonIn(workspace: Workspace, id: string, locale: Locale): Lesson | undefined {
  try {
    return loadLesson(workspace, id, locale);
  } catch (error) {
    if (error instanceof AppError) return undefined;
    throw error;
  }
}

/** What was on screen, and its translation where the file still holds that very step. */
export function readingsOf(workspace: Workspace, seen: Sighting, locale: Locale): StoredStep["readings"] {
  const otherLocale = locale === "en" ? "zh" : "en";
  const [own, other] = [lessonIn(workspace, seen.lesson, locale), lessonIn(workspace, seen.lesson, otherLocale)];
  const shown = { locale, text: { ...seen.text, lessonTitle: own?.title ?? seen.lesson } };
  const [step, twin] = [own?.steps[seen.step], other?.steps[seen.step]];
  const isTwin =
    step &&
    isSameStep(textOf(step), seen.text) &&
    own?.steps.length === other?.steps.length &&
    step.prediction?.options.length === twin?.prediction?.options.length;
  if (!other || !twin || !isTwin) return [shown];
  return [shown, { locale: otherLocale, text: { ...textOf(twin), lessonTitle: other.title } }];
}

function isSameStep(one: StepText, other: StepText): boolean {
  return isSameQuestion(one, other) && (one.prediction !== undefined || one.title === other.title);
}

function tooMany(): AppError {
  return new AppError("too_large", 413, [
    `A class's handout holds ${KEPT.steps} steps, and this step is not in it. Start a new class for further lessons.`,
    `一个课堂的讲义最多收录 ${KEPT.steps} 步，这一步没有收录。后续课程请新建课堂。`,
  ]);
}

/** Notes a step for the class's handout, unless the room is empty or the class has ended. Its first wording stays. */
export function keepStep(
  db: Database,
  classId: string,
  { lesson, step, run }: Sighting,
  readings: StoredStep["readings"],
): Promise<boolean> {
  return db.transaction().execute(async (within) => {
    // A write, so that two tabs or servers take turns.
    const room = await within
      .updateTable("classes")
      .set((row) => ({ status: row.ref("status") }))
      .where("id", "=", classId)
      .returning("status")
      .executeTakeFirst();
    const student = await within.selectFrom("students").select("id").where("class", "=", classId).limit(1).execute();
    if (!room || room.status === "ended" || student.length === 0) return false;

    const steps = within.selectFrom("class_steps").where("class", "=", classId);
    const row = await steps.selectAll().where("lesson", "=", lesson).where("step", "=", step).executeTakeFirst();
    const change = within.updateTable("class_steps").where((is) => is.and({ class: classId, lesson, step }));
    const known: StoredStep | undefined = row && JSON.parse(row.content);
    const [shown] = readings;
    const before = known?.readings.find(({ locale }) => locale === shown?.locale)?.text;
    if (row && !(before && shown && !isSameStep(before, shown.text))) {
      const runs: SeenRun[] = JSON.parse(row.replies);
      await change.set({ replies: JSON.stringify(withRun(runs, run)) }).execute();
      return true;
    }

    const all = await steps.select(["step", "reached_at"]).execute();
    if (all.length >= KEPT.steps) throw tooMany();
    const content: StoredStep = { version: 1, readings };
    if (known && before) {
      // An edit has put another step at this number. The old one moves below 0, with the votes that it had.
      const votes = await predictionsOf(within, classId, { at: { lesson, step } });
      const aside: StoredStep = { ...known, votes: known.votes ?? tally(before, votes) };
      const free = Math.min(0, ...all.map((other) => other.step)) - 1;
      await change.set({ step: free, content: JSON.stringify(aside) }).execute();
      if (votes.length > 0) content.votes = "mixed";
    }
    await within
      .insertInto("class_steps")
      .values({
        class: classId,
        lesson,
        step,
        reached_at: Math.max(Date.now(), ...all.map((other) => other.reached_at + 1)),
        content: JSON.stringify(content),
        replies: JSON.stringify(withRun([], run)),
      })
      .execute();
    return true;
  });
}
