import type { ExpressionBuilder } from "kysely";
import type { Database, Tables } from "@/lib/db/schema";
import { AppError } from "@/lib/errors";
import { TURNS_PER_PAGE, VISITS_PER_PAGE, type VisitDetail, type VisitList, type VisitSummary } from "./author-types";
import type { Via } from "./types";

// A flag that the author has seen stays in its column, with a value of its own.
const [SEEN_THUMB, SEEN_HELD] = [-2, 2];
const EXCERPT_LENGTH = 200;
/** Turns that are shown before the one at which a conversation opens. */
const LEAD_IN = 20;

type Turn = ExpressionBuilder<Tables, "visit_turns">;
const isUnseen = (turn: Turn) => turn.or([turn("thumb", "=", -1), turn("was_held", "=", 1)]);
const hasFlag = (turn: Turn) => turn.or([turn("thumb", "<", 0), turn("was_held", ">", 0)]);

/** One whose first reply is still on its way has nothing to read yet. */
function visitsOf(db: Database, publication: string) {
  return db
    .selectFrom("visits")
    .where("publication", "=", publication)
    .where(({ exists, selectFrom }) => exists(selectFrom("visit_turns").select("number").whereRef("visit", "=", "id")));
}

const COLUMNS = ["id", "via", "label", "flags", "last_at"] as const;
type Row = Pick<Tables["visits"], (typeof COLUMNS)[number]>;

async function summarise(db: Database, { id, via, label, flags, last_at }: Row): Promise<VisitSummary> {
  const turns = db.selectFrom("visit_turns").where("visit", "=", id);
  const counts = await turns
    .select(({ fn }) => [
      fn.countAll().as("turns"),
      fn.countAll().filterWhere("thumb", "<", 0).as("thumbsDown"),
      fn.countAll().filterWhere("was_held", ">", 0).as("held"),
      fn.min("number").filterWhere(isUnseen).as("unseen"),
      fn.min("number").filterWhere(hasFlag).as("flagged"),
    ])
    .executeTakeFirstOrThrow();
  const focus = Number(counts.unseen ?? counts.flagged ?? 1);
  const shown = await turns.select("question").where("number", "=", focus).executeTakeFirst();
  return {
    id,
    via: via as Via,
    label,
    lastAt: last_at,
    turns: Number(counts.turns),
    thumbsDown: Number(counts.thumbsDown),
    held: Number(counts.held),
    isFlagged: flags > 0,
    focus,
    excerpt: (shown?.question ?? "").trim().slice(0, EXCERPT_LENGTH).toWellFormed(),
  };
}

/** The flagged ones first, and then the latest first. */
export async function listVisits(db: Database, publication: string, asked: number): Promise<VisitList> {
  const counts = await visitsOf(db, publication)
    .select(({ fn }) => [fn.countAll().as("total"), fn.countAll().filterWhere("flags", ">", 0).as("flagged")])
    .executeTakeFirstOrThrow();
  const total = Number(counts.total);
  const page = Math.max(1, Math.min(asked, Math.ceil(total / VISITS_PER_PAGE)));
  const rows = await visitsOf(db, publication)
    .select(COLUMNS)
    .orderBy((visit) => visit("flags", ">", 0), "desc")
    .orderBy("last_at", "desc")
    .orderBy("id")
    .limit(VISITS_PER_PAGE)
    .offset((page - 1) * VISITS_PER_PAGE)
    .execute();
  const visits = await Promise.all(rows.map((row) => summarise(db, row)));
  return { visits, total, flagged: Number(counts.flagged), page };
}

/** Without `from`, the turns around its focus. */
export async function readVisit(db: Database, publication: string, id: string, from?: number): Promise<VisitDetail> {
  const row = await visitsOf(db, publication).select(COLUMNS).where("id", "=", id).executeTakeFirst();
  if (!row) {
    throw new AppError("not_found", 404, [
      "This conversation is gone. You or its visitor deleted it, or its time ran out.",
      "这段对话已不存在：它被你或访客删除了，或者已过保留期限。",
    ]);
  }
  const visit = await summarise(db, row);
  const rows = await db
    .selectFrom("visit_turns")
    .selectAll()
    .where("visit", "=", id)
    .where("number", ">=", from ?? (visit.turns > TURNS_PER_PAGE ? visit.focus - LEAD_IN : 1))
    .orderBy("number")
    .limit(TURNS_PER_PAGE)
    .execute();
  const turns = rows.map(({ number, question, reply, thumb, was_held, made_at, detail }) => ({
    ...JSON.parse(detail),
    ...{ number, question, reply, thumb: Math.sign(thumb), at: made_at },
    isFlagged: thumb === -1 || was_held === 1,
  }));
  return { visit, turns };
}

/** Without `visit`, every conversation. With `turns`, a flag that came after the author looked stays unseen. */
export function markSeen(db: Database, publication: string, which: { visit?: string; turns?: number[] }) {
  const { visit, turns } = which;
  return db.transaction().execute(async (transaction): Promise<void> => {
    let visits = transaction.selectFrom("visits").select("id").where("publication", "=", publication);
    if (visit !== undefined) visits = visits.where("id", "=", visit);
    visits = visits.where("flags", ">", 0);
    let marking = transaction.updateTable("visit_turns").where("visit", "in", visits);
    // PostgreSQL refuses an empty list, and no turn has the number 0.
    if (turns) marking = marking.where("number", "in", [0, ...turns]);
    await marking.set({ thumb: SEEN_THUMB }).where("thumb", "=", -1).execute();
    await marking.set({ was_held: SEEN_HELD }).where("was_held", "=", 1).execute();
    await transaction
      .updateTable("visits")
      .set(({ selectFrom }) => ({
        flags: selectFrom("visit_turns")
          .select(({ fn }) => fn.countAll<number>().as("flags"))
          .whereRef("visit", "=", "visits.id")
          .where(isUnseen),
      }))
      .where("id", "in", visits)
      .execute();
  });
}
