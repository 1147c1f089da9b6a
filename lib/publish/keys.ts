import { createHash, randomBytes, randomUUID } from "node:crypto";
import type { Database } from "@/lib/db/schema";
import { AppError } from "@/lib/errors";
import { MINUTE_MS } from "./budget";

export const KEY_PREFIX = "ssk-";
const MAX_KEYS = 50;

export interface KeySummary {
  id: string;
  publication: string;
  name: string;
  ending: string;
  createdAt: number;
  /** To the minute. */
  usedAt: number | null;
}

/** A secret is long and random, so a fast hash is enough. */
export const hashOf = (secret: string): string => createHash("sha256").update(secret).digest("hex");

const summaries = (db: Database) =>
  db
    .selectFrom("publication_keys")
    .select(["id", "publication", "name", "ending", "created_at as createdAt", "used_at as usedAt"]);

export function listKeys(db: Database, publication: string): Promise<KeySummary[]> {
  return summaries(db).where("publication", "=", publication).orderBy("created_at", "desc").execute();
}

export function getKey(db: Database, id: string): Promise<KeySummary | undefined> {
  return summaries(db).where("id", "=", id).executeTakeFirst();
}

/** The secret is given here, and never again. */
export async function createKey(
  db: Database,
  publication: string,
  name: string,
): Promise<KeySummary & { secret: string }> {
  if ((await listKeys(db, publication)).length >= MAX_KEYS) {
    throw new AppError("too_large", 413, [
      `A persona may have ${MAX_KEYS} keys. Revoke one first.`,
      `一个人设最多 ${MAX_KEYS} 个密钥。请先吊销一个。`,
    ]);
  }
  const secret = KEY_PREFIX + randomBytes(24).toString("hex");
  const [key, createdAt] = [{ id: randomUUID(), publication, name, ending: secret.slice(-4) }, Date.now()];
  await db
    .insertInto("publication_keys")
    .values({ ...key, secret_hash: hashOf(secret), created_at: createdAt, used_at: null })
    .execute();
  return { ...key, createdAt, usedAt: null, secret };
}

export async function revokeKey(db: Database, publication: string, id: string): Promise<void> {
  await db.deleteFrom("publication_keys").where("publication", "=", publication).where("id", "=", id).execute();
}

export async function findKey(db: Database, secret: string): Promise<KeySummary | undefined> {
  const key = await summaries(db).where("secret_hash", "=", hashOf(secret)).executeTakeFirst();
  if (key && (key.usedAt ?? 0) < Date.now() - MINUTE_MS)
    await db.updateTable("publication_keys").set({ used_at: Date.now() }).where("id", "=", key.id).execute();
  return key;
}
