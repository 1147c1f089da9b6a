import { randomUUID } from "node:crypto";
import type { Database } from "@/lib/db/schema";
import { oneOf, toAppError } from "@/lib/errors";

// Each transaction here writes the class's row first, as joining and deleting do, so that none can deadlock.

/** A server renews what it holds three times in each lease. */
export const RESERVATIONS = { leaseMs: 30_000, retryMs: 1000 };
/** How long after its lease a reservation can still be settled. */
const LATE_MS = 3_600_000;

const isOutage = oneOf("database_down", "database_busy");

export async function addSpent(
  db: Database,
  table: "students" | "classes",
  id: string,
  tokens: number,
  ceiling = Number.MAX_SAFE_INTEGER,
): Promise<boolean> {
  const added = await db
    .updateTable(table)
    .set((row) => ({ spent: row("spent", "+", tokens) }))
    .where("id", "=", id)
    .where("spent", "<=", ceiling - tokens)
    .returning("id")
    .executeTakeFirst();
  return added !== undefined;
}

export interface Reservation {
  id: string;
  class: string;
  student: string;
}

/** Call it in the transaction that takes the tokens. */
export async function noteReservation(
  db: Database,
  holder: Omit<Reservation, "id">,
  tokens: number,
): Promise<Reservation> {
  const reservation = { ...holder, id: randomUUID() };
  const held_until = Date.now() + RESERVATIONS.leaseMs;
  await db
    .insertInto("reservations")
    .values({ ...reservation, tokens, held_until })
    .execute();
  return reservation;
}

/** Charges `used` in place of what is held. It is safe to repeat, since a commit's answer can be lost. */
function charge(db: Database, { id, class: classId, student }: Reservation, used: number): Promise<void> {
  return db.transaction().execute(async (transaction) => {
    await addSpent(transaction, "classes", classId, 0);
    const held = await transaction.deleteFrom("reservations").where("id", "=", id).returningAll().executeTakeFirst();
    if (!held) return;
    await addSpent(transaction, "classes", classId, used - held.tokens);
    await addSpent(transaction, "students", student, used - held.tokens);
  });
}

/** Renews it until the function that it gives is called. That one outlasts an outage, and does not wait for its end. */
export function holdReservation(db: Database, reservation: Reservation): (used: number) => Promise<void> {
  const renew = (): Promise<unknown> =>
    db
      .updateTable("reservations")
      .set({ held_until: Date.now() + RESERVATIONS.leaseMs })
      .where("id", "=", reservation.id)
      .execute();
  // A renewal that fails is made up for by the next, or else the lease runs out.
  const renewing = setInterval(() => renew().catch(() => undefined), RESERVATIONS.leaseMs / 3).unref();
  async function settle(used: number, deadline: number): Promise<void> {
    try {
      await charge(db, reservation, used);
    } catch (error) {
      if (!isOutage(toAppError(error))) throw error;
      if (Date.now() < deadline)
        setTimeout(() => settle(used, deadline).catch(() => undefined), RESERVATIONS.retryMs).unref();
    }
  }
  return (used) => {
    clearInterval(renewing);
    return settle(used, Date.now() + LATE_MS);
  };
}

/** Gives back what nobody renews, and names the classes. The row stays a while, for a server that was only cut off. */
export async function expireReservations(db: Database): Promise<string[]> {
  const now = Date.now();
  const lapsed = await db.selectFrom("reservations").selectAll().where("held_until", "<", now).execute();
  for (const old of lapsed.filter(({ held_until }) => held_until < now - LATE_MS)) await charge(db, old, 0);
  const owed = lapsed.filter(({ tokens }) => tokens > 0);
  for (const { id, class: classId, student, tokens } of owed) {
    await db.transaction().execute(async (transaction) => {
      await addSpent(transaction, "classes", classId, 0);
      const emptied = await transaction
        .updateTable("reservations")
        .set({ tokens: 0 })
        .where("id", "=", id)
        .where("tokens", ">", 0)
        .where("held_until", "<", now)
        .returning("id")
        .executeTakeFirst();
      if (!emptied) return;
      await addSpent(transaction, "classes", classId, -tokens);
      await addSpent(transaction, "students", student, -tokens);
    });
  }
  return owed.map((reservation) => reservation.class);
}
