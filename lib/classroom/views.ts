import type { Database } from "@/lib/db/schema";
import { writeCsv } from "@/lib/text/write-csv";
import { type ClassRecord, toBrief, toSummary } from "./classes";
import { predictionsOf } from "./predictions";
import { type Seat, standings } from "./students";
import type { Board, StudentView } from "./types";

export async function boardOf(db: Database, room: ClassRecord, origins: string[]): Promise<Board> {
  const { id, limits, spent, step, follow, challenge, code, secret } = room;
  const predictions: Board["predictions"] = {};
  for (const { choice } of step ? await predictionsOf(db, id, { at: step }) : [])
    predictions[choice] = (predictions[choice] ?? 0) + 1;
  return {
    ...toSummary(room),
    limits,
    spent,
    step,
    follow,
    challenge: challenge && { ...toBrief(challenge), suite: challenge.suite.name },
    students: await standings(db, id),
    predictions,
    invitation: `#${code}.${secret}`,
    origins,
  };
}

export async function studentViewOf(db: Database, { student, room }: Seat): Promise<StudentView> {
  const { title, status, step, follow, challenge, limits } = room;
  const [own] = step ? await predictionsOf(db, room.id, { at: step, student: student.id }) : [];
  return {
    title,
    status,
    step,
    follow,
    nickname: student.nickname,
    spent: student.spent,
    budget: limits.studentTokens,
    prediction: own?.choice ?? null,
    challenge: challenge && toBrief(challenge),
    best: JSON.parse(student.best),
  };
}

/** One row for each student. Steps and options count from 1, as they do on screen. */
export async function classCsv(db: Database, classId: string): Promise<string> {
  const predictions = await predictionsOf(db, classId);
  const stepOf = ({ lesson, step }: (typeof predictions)[number]): string => `prediction: ${lesson} step ${step + 1}`;
  const steps = [...new Set(predictions.map(stepOf))];
  const choices = new Map(predictions.map((made) => [made.student + stepOf(made), made.choice + 1]));
  const rows = (await standings(db, classId)).map(({ id, nickname, spent, attempts, best, bestSource, source }) => [
    ...[nickname, spent, attempts, best?.passed, best?.total, best?.tokens, bestSource, source],
    ...steps.map((step) => choices.get(id + step)),
  ]);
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
  return writeCsv([[...header, ...steps], ...rows]);
}
