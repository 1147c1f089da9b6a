import { Kysely, PostgresDialect, type PostgresPool, type PostgresPoolClient, sql } from "kysely";
import pg from "pg";
import { AppError, messageOf, systemCode } from "@/lib/errors";
import type { Bilingual } from "@/lib/text/locale";
import { Bus } from "./bus";
import { DATABASE_PATIENCE } from "./busy";
import type { Storage, Tables } from "./schema";

const CHANNEL = "soulscope";
const RECONNECT_MS = 1000;

const logFault = (error: unknown): void => console.error(`PostgreSQL: ${messageOf(error) || systemCode(error)}`);

/** By default a query, and the migrations' lock too, waits for ever. A pooler would refuse this as a start-up option. */
async function limitLockWaits(client: pg.ClientBase): Promise<void> {
  await client.query(`SET lock_timeout = ${DATABASE_PATIENCE.waitMs}`);
}

/** The driver's own words name the host, the port and the user, so they go to the terminal only. */
function databaseDown(cause: unknown): never {
  logFault(cause);
  const text: Bilingual = [
    "Soulscope cannot reach its database just now. Try again in a moment; if it goes on, tell whoever runs this server.",
    "Soulscope 暂时连不上数据库。请稍后重试；若一直如此，请告诉这台服务器的管理员。",
  ];
  throw new AppError("database_down", 503, text, { cause });
}

/** PostgreSQL's answer to a query that is wrong passes. Class 08 is a lost connection, and 57P a shutdown. */
function failQuery(error: unknown): never {
  if (error instanceof pg.DatabaseError && !["08", "57P"].some((kind) => error.code?.startsWith(kind))) throw error;
  databaseDown(error);
}

function withPlainOutages(pool: pg.Pool): PostgresPool {
  return {
    end: () => pool.end(),
    async connect() {
      const client = await pool.connect().catch(databaseDown);
      const query = (text: string, values: unknown[]) => client.query(text, values).catch(failQuery);
      // Kysely's other overload takes a cursor, and we use none.
      return { query, release: () => client.release() } as unknown as PostgresPoolClient;
    },
  };
}

/** Several servers share one database, and hear of each other's changes through LISTEN and NOTIFY. */
export async function openPostgres(connectionString: string): Promise<Storage> {
  const settings = { connectionString, connectionTimeoutMillis: 10_000 };
  const pool = new pg.Pool({ ...settings, onConnect: limitLockWaits }).on("error", logFault);
  // The pool listens to idle connections only. One lost in use fails its query, and unheard would end the process too.
  pool.on("connect", (client) => client.on("error", () => undefined));
  const db = new Kysely<Tables>({ dialect: new PostgresDialect({ pool: withPlainOutages(pool) }) });
  /** Undefined once closed. */
  let listener: pg.Client | undefined;
  const bus = new Bus((topic) => listener && sql`select pg_notify(${CHANNEL}, ${topic})`.execute(db).catch(logFault));

  async function listen(): Promise<void> {
    const client = new pg.Client(settings);
    listener = client;
    client.on("notification", ({ payload }) => bus.deliver(payload)).on("error", logFault);
    client.once("end", () => setTimeout(() => listener === client && listen().catch(logFault), RECONNECT_MS).unref());
    await client.connect();
    await client.query(`LISTEN ${CHANNEL}`);
    bus.deliver();
  }

  async function close(): Promise<void> {
    const client = listener;
    listener = undefined;
    await Promise.all([client?.end(), db.destroy()]);
  }

  await listen().catch(async (error: unknown) => {
    await close();
    throw error;
  });
  return { db, bus, close };
}
