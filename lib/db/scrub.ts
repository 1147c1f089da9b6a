import { SqliteAdapter, sql } from "kysely";
import type { Database } from "./schema";
import { EMPTY_LOG } from "./sqlite";

/**
 * Call it after deleting what someone asked to be rid of, outside any transaction. SQLite overwrites deleted rows, but
 * its write-ahead log keeps the pages as they were.
 */
export async function scrubDeleted(db: Database): Promise<void> {
  if (db.getExecutor().adapter instanceof SqliteAdapter) await sql.raw(EMPTY_LOG).execute(db);
}
