import type { Kysely } from "kysely";

/** Only text, integer and double precision columns, so that the same queries run on SQLite and PostgreSQL. */
export interface Tables {
  settings: { actor: string; key: string; value: string };
  persona_versions: { actor: string; persona: string; version: string; source: string; seen_at: number };
  memories: { actor: string; persona: string; id: string; text: string; created_at: number };
  paused_turns: { id: string; actor: string; state: string; paused_at: number };
  runs: {
    id: string;
    actor: string;
    plan: string;
    status: string;
    error: string | null;
    created_at: number;
    holder: string;
    held_until: number;
  };
  trials: { run: string; key: string; trial: string };
}

export type Database = Kysely<Tables>;
