import { chmod, mkdir } from "node:fs/promises";
import path from "node:path";
import { Kysely, Migrator } from "kysely";
import Sqlite from "libsql";
import { AppError, messageOf, systemCode, toAppError } from "@/lib/errors";
import { Bus } from "./bus";
import { retryWhileBusy } from "./busy";
import { migrations } from "./migrations";
import type { Database, Storage, Tables } from "./schema";
import { sqliteDialect, tryExec } from "./sqlite";

async function migrate(db: Database): Promise<void> {
  const { error } = await new Migrator({ db, provider: { getMigrations: async () => migrations } }).migrateToLatest();
  if (error) throw error;
}

async function openSqlite(file: string): Promise<Storage> {
  await mkdir(path.dirname(file), { recursive: true, mode: 0o700 });
  const sqlite = new Sqlite(file);
  // It holds provider keys. SQLite gives its journal files the same mode.
  await chmod(file, 0o600);
  // With a write-ahead log, NORMAL loses nothing when the process dies, and a class's counters need no disk flush.
  await retryWhileBusy(() => tryExec(sqlite, "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;"));
  sqlite.exec("PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON;");
  const db = new Kysely<Tables>({ dialect: sqliteDialect(sqlite) });
  await migrate(db).catch(async (error: unknown) => {
    await db.destroy();
    throw error;
  });
  return { db, bus: new Bus(), close: () => db.destroy() };
}

async function openShared(url: string): Promise<Storage> {
  if (!/^postgres(ql)?:\/\//.test(url)) throw new Error("it must start with postgres://");
  const storage = await (await import("./postgres")).openPostgres(url);
  await migrate(storage.db).catch(async (error: unknown) => {
    await storage.close();
    throw error;
  });
  return storage;
}

/** SQLite in the data folder, or PostgreSQL where a URL is given. The URL may hold a password, and is never shown. */
export async function openStorage(dataDir: string, url: string | undefined): Promise<Storage> {
  const file = path.join(dataDir, "soulscope.db");
  try {
    return await (url ? openShared(url) : openSqlite(file));
  } catch (cause) {
    const known = toAppError(cause);
    if (url ? known.code === "database_busy" : known.code !== "internal") throw known;
    // At start it is the owner who reads this, and who needs the driver's words.
    const root = known.code === "database_down" ? known.cause : cause;
    const reason = messageOf(root) || systemCode(root);
    const [english, chinese] = url
      ? [
          `Cannot use DATABASE_URL: ${reason}. Correct it, or unset it to use SQLite.`,
          `无法使用 DATABASE_URL：${reason}。请更正，或取消设置以改用 SQLite。`,
        ]
      : [
          `Cannot open ${file}: ${reason}. If a newer Soulscope wrote it, upgrade; or choose another folder with --data.`,
          `无法打开 ${file}：${reason}。若它由更新版本的 Soulscope 写入，请升级；或用 --data 另选文件夹。`,
        ];
    throw new AppError("database_unusable", 500, [english, chinese], { cause });
  }
}
