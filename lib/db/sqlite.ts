import {
  type CompiledQuery,
  type DatabaseConnection,
  type Dialect,
  type Driver,
  type QueryResult,
  SqliteAdapter,
  SqliteIntrospector,
  SqliteQueryCompiler,
} from "kysely";
import type Sqlite from "libsql";
import { systemCode } from "@/lib/errors";
import { retryWhileBusy } from "./busy";

// libsql does not reset a prepared statement that failed with SQLITE_BUSY, and offers no way to. SQLite counts it as
// still running, so later writes succeed without being committed, and are lost. Hence no prepared statement asks for
// the write lock here: `exec`, which cleans up after itself, takes it first, and an explicit COMMIT fails aloud where
// an implicit one would be put off.

/** With a write-ahead log, a read waits only for the moment in which another process recovers that log. */
const READ_BUSY_MS = 5000;
/** Pragmas run as they are, since several do nothing inside a transaction. */
const NEEDS_NO_LOCK = /^\s*(select|pragma)\b/i;
export const EMPTY_LOG = "PRAGMA wal_checkpoint(TRUNCATE)";
const EMPTY_AGAIN_MS = 1000;

/** False if another program holds the lock. SQLite's own wait would stop the whole server. */
export function tryExec(sqlite: Sqlite.Database, source: string): boolean {
  try {
    sqlite.exec(`PRAGMA busy_timeout = 0; ${source}`);
    return true;
  } catch (error) {
    if (systemCode(error)?.startsWith("SQLITE_BUSY")) return false;
    throw error;
  } finally {
    sqlite.exec(`PRAGMA busy_timeout = ${READ_BUSY_MS}`);
  }
}

/** False while another program reads or writes. This pragma says so in its row, and does not fail. */
function tryEmptyLog(sqlite: Sqlite.Database): boolean {
  sqlite.exec("PRAGMA busy_timeout = 0");
  try {
    const [row] = sqlite.prepare(EMPTY_LOG).all() as { busy: number }[];
    return row?.busy === 0;
  } finally {
    sqlite.exec(`PRAGMA busy_timeout = ${READ_BUSY_MS}`);
  }
}

/** The one real connection, which only a transaction keeps to itself. A write that waits does not, so reads go on. */
class SharedConnection {
  private holder?: Caller;
  private closed = false;
  private emptyingAgain?: NodeJS.Timeout;
  private readonly waiting: (() => void)[] = [];

  constructor(private readonly sqlite: Sqlite.Database) {}

  async query<Row>(caller: Caller, query: CompiledQuery): Promise<QueryResult<Row>> {
    if (this.holder === caller) {
      // SQLite rolls back by itself on some faults, and what followed would be committed alone.
      if (!this.sqlite.inTransaction) throw new Error("the transaction was rolled back");
      return this.run(query);
    }
    if (query.sql === EMPTY_LOG) return this.emptyLog().then(() => ({ rows: [] }));
    if (NEEDS_NO_LOCK.test(query.sql)) return this.inTurn(() => this.run(query));
    await this.begin(caller);
    try {
      const result = this.run<Row>(query);
      this.commit();
      return result;
    } finally {
      this.rollBack(caller);
    }
  }

  begin(caller: Caller): Promise<void> {
    return retryWhileBusy(() =>
      this.inTurn(() => {
        if (tryExec(this.sqlite, "BEGIN IMMEDIATE")) this.holder = caller;
        return this.holder === caller;
      }),
    );
  }

  commit(): void {
    this.sqlite.exec("COMMIT");
    this.handOn();
  }

  rollBack(caller: Caller): void {
    if (this.holder !== caller) return;
    try {
      if (this.sqlite.inTransaction) this.sqlite.exec("ROLLBACK");
    } finally {
      this.handOn();
    }
  }

  async close(): Promise<void> {
    // libsql closes the file only once its statements are collected, so the log would outlive the process.
    await this.emptyLog();
    await this.inTurn(() => {
      this.sqlite.close();
      this.closed = true;
    });
  }

  /** What cannot be done now, as on a full disk, is tried again. Nobody waits for that. */
  private async emptyLog(): Promise<void> {
    clearTimeout(this.emptyingAgain);
    if (await this.inTurn(() => tryEmptyLog(this.sqlite)).catch(() => this.closed)) return;
    this.emptyingAgain = setTimeout(() => this.emptyLog(), EMPTY_AGAIN_MS).unref();
  }

  private inTurn<T>(step: () => T): Promise<T> {
    return new Promise((resolve, reject) => {
      this.waiting.push(() => {
        try {
          if (this.closed) throw new Error("the database is closed");
          resolve(step());
        } catch (error) {
          reject(error);
        }
      });
      if (!this.holder) this.handOn();
    });
  }

  private handOn(): void {
    this.holder = undefined;
    while (!this.holder && this.waiting.length > 0) this.waiting.shift()?.();
  }

  private run<Row>({ sql, parameters }: CompiledQuery): QueryResult<Row> {
    const statement = this.sqlite.prepare(sql);
    if (statement.reader) return { rows: statement.all(parameters) as Row[] };
    const { changes, lastInsertRowid } = statement.run(parameters);
    return { rows: [], numAffectedRows: BigInt(changes), insertId: BigInt(lastInsertRowid) };
  }
}

/** What Kysely takes for a connection: one query's or one transaction's use of the shared one. */
class Caller implements DatabaseConnection {
  constructor(private readonly shared: SharedConnection) {}

  executeQuery<Row>(query: CompiledQuery): Promise<QueryResult<Row>> {
    return this.shared.query(this, query);
  }

  async *streamQuery<Row>(query: CompiledQuery): AsyncIterableIterator<QueryResult<Row>> {
    yield await this.executeQuery(query);
  }
}

/** Has migrations run in one transaction, which keeps a second process out and a crash from leaving half of one. */
class TransactionalAdapter extends SqliteAdapter {
  override get supportsTransactionalDdl(): boolean {
    return true;
  }
}

export function sqliteDialect(sqlite: Sqlite.Database): Dialect {
  const shared = new SharedConnection(sqlite);
  const driver: Driver = {
    init: async () => undefined,
    acquireConnection: async () => new Caller(shared),
    beginTransaction: (caller: Caller) => shared.begin(caller),
    commitTransaction: async () => shared.commit(),
    rollbackTransaction: async (caller: Caller) => shared.rollBack(caller),
    releaseConnection: async (caller: Caller) => shared.rollBack(caller),
    destroy: () => shared.close(),
  };
  return {
    createDriver: () => driver,
    createAdapter: () => new TransactionalAdapter(),
    createQueryCompiler: () => new SqliteQueryCompiler(),
    createIntrospector: (db) => new SqliteIntrospector(db),
  };
}
