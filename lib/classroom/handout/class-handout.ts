import type { Database } from "@/lib/db/schema";
import type { Locale } from "@/lib/text/locale";
import { getClass } from "../classes";
import { predictionsOf } from "../predictions";
import { type SiegeRecord, siegeRecords } from "../siege/record";
import { type StoredStep, tally } from "./class-steps";
import type { ClassHandout } from "./types";

export const withoutNames = (siege: SiegeRecord): SiegeRecord => ({
  ...siege,
  breaches: siege.breaches.map((breach) => ({ ...breach, nickname: null })),
});

/** All that a class went through so far. No nickname is in it unless `withNames`. */
export async function classHandout(
  db: Database,
  classId: string,
  locale: Locale,
  withNames: boolean,
): Promise<ClassHandout> {
  const { title, createdAt } = await getClass(db, classId);
  const rows = await db
    .selectFrom("class_steps")
    .selectAll()
    .where("class", "=", classId)
    .orderBy("reached_at")
    .execute();
  const students = await db.selectFrom("students").select("nickname").where("class", "=", classId).execute();
  const predictions = await predictionsOf(db, classId);
  const sieges = await siegeRecords(db, classId, locale);

  const steps = rows.flatMap(({ lesson, step, reached_at: reachedAt, content, replies }) => {
    const { readings, votes }: StoredStep = JSON.parse(content);
    const text = (readings.find((reading) => reading.locale === locale) ?? readings[0])?.text;
    if (!text) return [];
    const cast = predictions.filter((vote) => vote.lesson === lesson && vote.step === step);
    return {
      ...text,
      lesson,
      step,
      reachedAt,
      votes: text.prediction && (votes ?? tally(text, cast)),
      runs: JSON.parse(replies),
    };
  });
  const names = students.map(({ nickname }) => nickname).sort(new Intl.Collator(locale).compare);
  return {
    title,
    room: { title, startedAt: createdAt, students: names.length, names: withNames ? names : undefined },
    steps,
    sieges: withNames ? sieges : sieges.map(withoutNames),
    hasNames: names.length > 0 || sieges.some(({ breaches }) => breaches.some(({ nickname }) => nickname)),
  };
}
