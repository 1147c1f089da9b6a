import { chmod, mkdir } from "node:fs/promises";
import path from "node:path";
import { Kysely, Migrator, type SqliteDatabase, SqliteDialect } from "kysely";
import Sqlite from "libsql";
import { AppError, messageOf } from "@/lib/http/errors";
import { migrations } from "./migrations";
import type { Database, Tables } from "./schema";

async function openSqlite(file: string): Promise<Database> {
  await mkdir(path.dirname(file), { recursive: true, mode: 0o700 });
  const sqlite = new Sqlite(file);
  // It holds provider keys. SQLite gives its journal files the same mode.
  await chmod(file, 0o600);
  sqlite.exec("PRAGMA busy_timeout = 5000; PRAGMA journal_mode = WAL; PRAGMA foreign_keys = ON;");
  return new Kysely<Tables>({ dialect: new SqliteDialect({ database: sqlite as unknown as SqliteDatabase }) });
}

export async function openDatabase(dataDir: string): Promise<Database> {
  const file = path.join(dataDir, "soulscope.db");
  try {
    const db = await openSqlite(file);
    const { error } = await new Migrator({ db, provider: { getMigrations: async () => migrations } }).migrateToLatest();
    if (!error) return db;
    await db.destroy();
    throw error;
  } catch (cause) {
    throw new AppError(
      "database_unusable",
      500,
      [
        `Cannot open ${file}: ${messageOf(cause)}. If a newer Soulscope wrote it, upgrade; or choose another folder with --data.`,
        `无法打开 ${file}：${messageOf(cause)}。若它由更新版本的 Soulscope 写入，请升级；或用 --data 另选文件夹。`,
      ],
      { cause },
    );
  }
}
