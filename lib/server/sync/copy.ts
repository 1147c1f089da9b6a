import { randomUUID } from "node:crypto";
import type { Database, Tables } from "@/lib/db/schema";
import { scrubDeleted } from "@/lib/db/scrub";
import { AppError } from "@/lib/errors";

// The server's copy of one actor's chats. It is read only by their browsers, which do all else with it.

export type Copy = Tables["chat_copies"];

export async function copyOf(db: Database, actor: string): Promise<Copy> {
  const copy = await db.selectFrom("chat_copies").selectAll().where("actor", "=", actor).executeTakeFirst();
  if (copy) return copy;
  await db
    .insertInto("chat_copies")
    .values({ actor, id: randomUUID(), seq: 0, was_erased: 0 })
    .onConflict((conflict) => conflict.doNothing())
    .execute();
  return copyOf(db, actor);
}

export async function countChats(db: Database, actor: string): Promise<number> {
  const { count } = await db
    .selectFrom("chat_records")
    .select(({ fn }) => fn.countAll().as("count"))
    .where("actor", "=", actor)
    .where("kind", "=", "chat")
    .executeTakeFirstOrThrow();
  return Number(count);
}

export function requireCopy(copy: Copy | undefined, id: string): Copy {
  if (copy?.id === id) return copy;
  throw new AppError("copy_changed", 409, [
    "The server's copy of the chats was erased or replaced. Ask /api/sync for the new one.",
    "服务器上的对话副本已被清除或替换。请从 /api/sync 获取新的副本。",
  ]);
}

export async function eraseCopy(db: Database, actor: string): Promise<void> {
  await copyOf(db, actor);
  await db.transaction().execute(async (transaction) => {
    const fresh = { id: randomUUID(), seq: 0, was_erased: 1 };
    await transaction.updateTable("chat_copies").set(fresh).where("actor", "=", actor).execute();
    for (const table of ["chat_records", "chat_pushes"] as const)
      await transaction.deleteFrom(table).where("actor", "=", actor).execute();
  });
  await scrubDeleted(db);
}
