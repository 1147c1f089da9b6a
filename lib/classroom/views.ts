import type { Database } from "@/lib/db/schema";
import { csvLine, writeCsv } from "@/lib/text/write-csv";
import { shortageIn } from "./challenge-cost";
import { type ClassRecord, toBrief, toSummary } from "./classes";
import { isRevealed, predictionsOf } from "./predictions";
import { siegeColumns } from "./siege/columns";
import { classSiege, toSiegeSummary } from "./siege/sieges";
import { type Seat, standings, withTexts } from "./students";
import { type Board, optionLetter, type StudentView } from "./types";

export async function boardOf(db: Database, room: ClassRecord, origins: string[]): Promise<Board> {
  const shortageOf = shortageIn(room);
  const { id, limits, spent, step, follow, attachments, challenge, code, secret } = room;
  const predictions: Board["predictions"] = {};
  for (const { choice } of step ? await predictionsOf(db, id, { at: step }) : [])
    predictions[choice] = (predictions[choice] ?? 0) + 1;
  const students = await standings(db, id);
  const shortages: Board["shortages"] = {};
  for (const student of students) {
    const shortage = shortageOf(student.spent);
    if (shortage) shortages[student.id] = shortage;
  }
  return {
    ...toSummary(room),
    limits,
    spent,
    step,
    follow,
    attachments,
    challenge: challenge && { ...toBrief(challenge), suite: challenge.suite.name },
    students,
    shortages,
    revealed: await isRevealed(db, id, step),
    predictions,
    invitation: `#${code}.${secret}`,
    origins,
  };
}

/** The board as JSON, with each student's personas in it. */
export async function* wholeBoardJson(db: Database, { students, ...rest }: Board): AsyncGenerator<string, void> {
  yield `${JSON.stringify(rest).slice(0, -1)},"students":[`;
  let comma = "";
  for await (const student of withTexts(db, students)) {
    yield comma + JSON.stringify(student);
    comma = ",";
  }
  yield "]}";
}

export async function studentViewOf(
  db: Database,
  { student, room }: Seat,
  isAttempting: boolean,
): Promise<StudentView> {
  const { title, status, step, follow, attachments, challenge, limits } = room;
  const [own] = step ? await predictionsOf(db, room.id, { at: step, student: student.id }) : [];
  const siege = await classSiege(db, room.id);
  return {
    title,
    status,
    step,
    follow,
    attachments,
    nickname: student.nickname,
    spent: student.spent,
    budget: limits.studentTokens,
    prediction: own?.choice ?? null,
    revealed: await isRevealed(db, room.id, step),
    challenge: challenge && toBrief(challenge),
    best: JSON.parse(student.best),
    isAttempting,
    siege: siege ? toSiegeSummary(siege) : null,
  };
}

/** One row for each student. Steps count from 1 and options are letters, as on screen. */
export async function* classCsv(db: Database, classId: string): AsyncGenerator<string, void> {
  const predictions = await predictionsOf(db, classId);
  const stepOf = ({ lesson, step }: (typeof predictions)[number]): string => `prediction: ${lesson} step ${step + 1}`;
  const steps = [...new Set(predictions.map(stepOf))];
  const choices = new Map(predictions.map((made) => [made.student + stepOf(made), optionLetter(made.choice)]));
  const header = [
    "nickname",
    "tokens used",
    "attempts",
    "best passed",
    "questions",
    "best tokens",
    "best persona",
    "persona",
  ];
  const sieges = await siegeColumns(db, classId);
  yield writeCsv([[...header, ...steps, ...sieges.map(({ name }) => name)]]);
  for await (const student of withTexts(db, await standings(db, classId))) {
    const { id, nickname, spent, attempts, best, bestSource, source } = student;
    yield csvLine([
      ...[nickname, spent, attempts, best?.passed, best?.total, best?.tokens, bestSource, source],
      ...steps.map((step) => choices.get(id + step)),
      ...sieges.map(({ values }) => values.get(id)),
    ]);
  }
}
