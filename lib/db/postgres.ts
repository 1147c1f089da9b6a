import { Kysely, PostgresDialect, sql } from "kysely";
import pg from "pg";
import { messageOf } from "@/lib/errors";
import { Bus } from "./bus";
import { DATABASE_PATIENCE } from "./busy";
import type { Storage, Tables } from "./schema";

const CHANNEL = "soulscope";
const RECONNECT_MS = 1000;

const logFault = (error: unknown): void => console.error(`PostgreSQL: ${messageOf(error)}`);

/** By default a query, and the migrations' lock too, waits for ever. A pooler would refuse this as a start-up option. */
async function limitLockWaits(client: pg.ClientBase): Promise<void> {
  await client.query(`SET lock_timeout = ${DATABASE_PATIENCE.waitMs}`);
}

/** Several servers share one database, and hear of each other's changes through LISTEN and NOTIFY. */
export async function openPostgres(connectionString: string): Promise<Storage> {
  const settings = { connectionString, connectionTimeoutMillis: 10_000 };
  const pool = new pg.Pool({ ...settings, onConnect: limitLockWaits }).on("error", logFault);
  // The pool listens to idle connections only. One lost in use fails its query, and unheard would end the process too.
  pool.on("connect", (client) => client.on("error", () => undefined));
  const db = new Kysely<Tables>({ dialect: new PostgresDialect({ pool }) });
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
