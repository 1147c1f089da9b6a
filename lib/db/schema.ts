import type { Kysely } from "kysely";

/** Only text, integer and double precision columns, so that the same queries run on SQLite and PostgreSQL. */
export interface Tables {
  settings: { actor: string; key: string; value: string };
}

export type Database = Kysely<Tables>;
