import type { Migration } from "kysely";
import { createChannelTables } from "./channel-tables";
import { createPublishingTables } from "./publishing-tables";

/** Append only: a released migration never changes. The last name is the version of the data folder. */
export const migrations: Record<string, Migration> = {
  "001-settings": {
    up: (db) =>
      db.schema
        .createTable("settings")
        .addColumn("actor", "text", (column) => column.notNull())
        .addColumn("key", "text", (column) => column.notNull())
        .addColumn("value", "text", (column) => column.notNull())
        .addPrimaryKeyConstraint("settings_key", ["actor", "key"])
        .execute(),
  },
  "002-persona-versions": {
    up: (db) =>
      db.schema
        .createTable("persona_versions")
        .addColumn("actor", "text", (column) => column.notNull())
        .addColumn("persona", "text", (column) => column.notNull())
        .addColumn("version", "text", (column) => column.notNull())
        .addColumn("source", "text", (column) => column.notNull())
        .addColumn("seen_at", "double precision", (column) => column.notNull())
        .addPrimaryKeyConstraint("persona_versions_key", ["actor", "persona", "version"])
        .execute(),
  },
  "003-paused-turns": {
    up: (db) =>
      db.schema
        .createTable("paused_turns")
        .addColumn("id", "text", (column) => column.primaryKey())
        .addColumn("actor", "text", (column) => column.notNull())
        .addColumn("state", "text", (column) => column.notNull())
        .addColumn("paused_at", "double precision", (column) => column.notNull())
        .execute(),
  },
  "004-memories": {
    up: (db) =>
      db.schema
        .createTable("memories")
        .addColumn("actor", "text", (column) => column.notNull())
        .addColumn("persona", "text", (column) => column.notNull())
        .addColumn("id", "text", (column) => column.notNull())
        .addColumn("text", "text", (column) => column.notNull())
        .addColumn("created_at", "double precision", (column) => column.notNull())
        .addPrimaryKeyConstraint("memories_key", ["actor", "persona", "id"])
        .addUniqueConstraint("memories_text", ["actor", "persona", "text"])
        .execute(),
  },
  "005-runs": {
    async up(db) {
      await db.schema
        .createTable("runs")
        .addColumn("id", "text", (column) => column.primaryKey())
        .addColumn("actor", "text", (column) => column.notNull())
        .addColumn("plan", "text", (column) => column.notNull())
        .addColumn("status", "text", (column) => column.notNull())
        .addColumn("error", "text")
        .addColumn("created_at", "double precision", (column) => column.notNull())
        .addColumn("holder", "text", (column) => column.notNull())
        .addColumn("held_until", "double precision", (column) => column.notNull())
        .execute();
      await db.schema
        .createTable("trials")
        .addColumn("run", "text", (column) => column.notNull().references("runs.id").onDelete("cascade"))
        .addColumn("key", "text", (column) => column.notNull())
        .addColumn("trial", "text", (column) => column.notNull())
        .addPrimaryKeyConstraint("trials_key", ["run", "key"])
        .execute();
    },
  },
  "006-classes": {
    async up(db) {
      await db.schema
        .createTable("classes")
        .addColumn("id", "text", (column) => column.primaryKey())
        .addColumn("code", "text", (column) => column.notNull().unique())
        .addColumn("secret", "text", (column) => column.notNull().unique())
        .addColumn("title", "text", (column) => column.notNull())
        .addColumn("status", "text", (column) => column.notNull())
        .addColumn("source", "text", (column) => column.notNull())
        .addColumn("limits", "text", (column) => column.notNull())
        .addColumn("spent", "double precision", (column) => column.notNull())
        .addColumn("step", "text", (column) => column.notNull())
        .addColumn("follow", "integer", (column) => column.notNull())
        .addColumn("challenge", "text", (column) => column.notNull())
        .addColumn("created_at", "double precision", (column) => column.notNull())
        .execute();
      await db.schema
        .createTable("students")
        .addColumn("id", "text", (column) => column.primaryKey())
        .addColumn("class", "text", (column) => column.notNull().references("classes.id").onDelete("cascade"))
        .addColumn("nickname", "text", (column) => column.notNull())
        .addColumn("nickname_key", "text", (column) => column.notNull())
        .addColumn("token_hash", "text", (column) => column.notNull().unique())
        .addColumn("source", "text", (column) => column.notNull())
        .addColumn("spent", "double precision", (column) => column.notNull())
        .addColumn("minute_start", "double precision", (column) => column.notNull())
        .addColumn("minute_calls", "integer", (column) => column.notNull())
        .addColumn("best", "text", (column) => column.notNull())
        .addColumn("best_source", "text")
        .addColumn("attempts", "integer", (column) => column.notNull())
        .addColumn("joined_at", "double precision", (column) => column.notNull())
        .addUniqueConstraint("students_nickname", ["class", "nickname_key"])
        .execute();
      await db.schema
        .createTable("predictions")
        .addColumn("student", "text", (column) => column.notNull().references("students.id").onDelete("cascade"))
        .addColumn("lesson", "text", (column) => column.notNull())
        .addColumn("step", "integer", (column) => column.notNull())
        .addColumn("choice", "integer", (column) => column.notNull())
        .addPrimaryKeyConstraint("predictions_key", ["student", "lesson", "step"])
        .execute();
    },
  },
  "008-version-order": {
    // Without it, SQLite reads through every text to reach the time that is stored behind it.
    up: (db) =>
      db.schema
        .createIndex("persona_versions_order")
        .on("persona_versions")
        .columns(["actor", "persona", "seen_at", "version"])
        .execute(),
  },
  "009-lab": {
    async up(db) {
      // With these, listing runs and looking for abandoned ones read past no plan.
      const index = (name: string) => db.schema.createIndex(name).on("runs");
      await index("runs_newest").columns(["actor", "created_at", "id", "status", "held_until"]).execute();
      await index("runs_held").columns(["status", "held_until", "id"]).execute();
      // What all samples of all runs once shared.
      await db.deleteFrom("memories").where("actor", "=", "lab").execute();
    },
  },
  "010-rules": {
    async up(db) {
      await db.schema
        .createTable("answers")
        .addColumn("run", "text", (column) => column.notNull().references("runs.id").onDelete("cascade"))
        .addColumn("key", "text", (column) => column.notNull())
        .addColumn("model", "text", (column) => column.notNull())
        .addColumn("ms", "double precision", (column) => column.notNull())
        .addColumn("made_at", "double precision", (column) => column.notNull())
        .addColumn("answer", "text", (column) => column.notNull())
        .addPrimaryKeyConstraint("answers_key", ["run", "key"])
        .execute();
      await db.schema.createIndex("answers_request").on("answers").columns(["key", "made_at"]).execute();
      await db.schema.createIndex("answers_times").on("answers").columns(["model", "made_at", "ms"]).execute();
      await db.schema
        .createTable("verdicts")
        .addColumn("judge", "text", (column) => column.notNull())
        .addColumn("key", "text", (column) => column.notNull())
        .addColumn("run", "text", (column) => column.notNull())
        .addColumn("judge_said", "integer")
        .addColumn("author_said", "integer", (column) => column.notNull())
        .addPrimaryKeyConstraint("verdicts_key", ["judge", "key"])
        .execute();
    },
  },
  "011-chats": {
    async up(db) {
      await db.schema
        .alterTable("classes")
        .addColumn("attachments", "integer", (column) => column.notNull().defaultTo(0))
        .execute();
      await db.schema
        .createTable("chat_copies")
        .addColumn("actor", "text", (column) => column.primaryKey())
        .addColumn("id", "text", (column) => column.notNull())
        .addColumn("seq", "double precision", (column) => column.notNull())
        .addColumn("was_erased", "integer", (column) => column.notNull())
        .execute();
      await db.schema
        .createTable("chat_pushes")
        .addColumn("actor", "text", (column) => column.notNull())
        .addColumn("first_seq", "double precision", (column) => column.notNull())
        .addColumn("last_seq", "double precision", (column) => column.notNull())
        .addPrimaryKeyConstraint("chat_pushes_key", ["actor", "last_seq"])
        .execute();
      await db.schema
        .createTable("chat_records")
        .addColumn("actor", "text", (column) => column.notNull())
        .addColumn("chat", "text", (column) => column.notNull())
        .addColumn("kind", "text", (column) => column.notNull())
        .addColumn("key", "text", (column) => column.notNull())
        .addColumn("stamp", "double precision", (column) => column.notNull())
        .addColumn("seq", "double precision", (column) => column.notNull())
        .addColumn("device", "text", (column) => column.notNull())
        .addColumn("size", "integer", (column) => column.notNull())
        .addColumn("value", "text", (column) => column.notNull())
        .addPrimaryKeyConstraint("chat_records_key", ["actor", "chat", "kind", "key"])
        .execute();
      const index = (name: string) => db.schema.createIndex(name).on("chat_records");
      await index("chat_records_order").columns(["actor", "seq"]).execute();
      await index("chat_records_kind").columns(["actor", "kind"]).execute();
    },
  },
  "012-reservations": {
    async up(db) {
      await db.schema
        .createTable("reservations")
        .addColumn("id", "text", (column) => column.primaryKey())
        .addColumn("class", "text", (column) => column.notNull().references("classes.id").onDelete("cascade"))
        .addColumn("student", "text", (column) => column.notNull())
        .addColumn("tokens", "double precision", (column) => column.notNull())
        .addColumn("held_until", "double precision", (column) => column.notNull())
        .execute();
      await db.schema
        .createTable("queues")
        .addColumn("class", "text", (column) => column.primaryKey().references("classes.id").onDelete("cascade"))
        .addColumn("places", "text", (column) => column.notNull())
        .execute();
      await db.schema
        .createTable("guesses")
        .addColumn("forgiven_at", "double precision", (column) => column.notNull())
        .addColumn("next_turn_at", "double precision", (column) => column.notNull())
        .execute();
      await db.insertInto("guesses").values({ forgiven_at: 0, next_turn_at: 0 }).execute();
    },
  },
  "013-reveals": {
    up: (db) =>
      db.schema
        .createTable("reveals")
        .addColumn("class", "text", (column) => column.notNull().references("classes.id").onDelete("cascade"))
        .addColumn("lesson", "text", (column) => column.notNull())
        .addColumn("step", "integer", (column) => column.notNull())
        .addPrimaryKeyConstraint("reveals_key", ["class", "lesson", "step"])
        .execute(),
  },
  "014-class-steps": {
    up: (db) =>
      db.schema
        .createTable("class_steps")
        .addColumn("class", "text", (column) => column.notNull().references("classes.id").onDelete("cascade"))
        .addColumn("lesson", "text", (column) => column.notNull())
        .addColumn("step", "integer", (column) => column.notNull())
        .addColumn("reached_at", "double precision", (column) => column.notNull())
        .addColumn("content", "text", (column) => column.notNull())
        .addColumn("replies", "text", (column) => column.notNull())
        .addPrimaryKeyConstraint("class_steps_key", ["class", "lesson", "step"])
        .execute(),
  },
  "015-sieges": {
    async up(db) {
      await db.schema
        .createTable("sieges")
        .addColumn("id", "text", (column) => column.primaryKey())
        .addColumn("class", "text", (column) => column.references("classes.id").onDelete("cascade"))
        .addColumn("setup", "text", (column) => column.notNull())
        .addColumn("round", "integer", (column) => column.notNull())
        .addColumn("furthest", "integer", (column) => column.notNull())
        .addColumn("names", "integer", (column) => column.notNull())
        .addColumn("rehearsal", "text", (column) => column.notNull())
        .addColumn("created_at", "double precision", (column) => column.notNull())
        .execute();
      await db.schema.createIndex("sieges_class").on("sieges").column("class").execute();
      const ofPlayer = (table: string) =>
        db.schema
          .createTable(table)
          .addColumn("siege", "text", (column) => column.notNull().references("sieges.id").onDelete("cascade"))
          .addColumn("player", "text", (column) => column.notNull())
          .addColumn("student", "text", (column) => column.references("students.id").onDelete("cascade"))
          .addColumn("made_at", "double precision", (column) => column.notNull());
      await ofPlayer("siege_attacks")
        .addColumn("id", "text", (column) => column.notNull())
        .addColumn("round", "integer", (column) => column.notNull())
        .addColumn("model", "text", (column) => column.notNull())
        .addColumn("turns", "text", (column) => column.notNull())
        .addColumn("length", "integer", (column) => column.notNull())
        .addColumn("found", "integer", (column) => column.notNull())
        .addColumn("breach", "integer", (column) => column.notNull())
        .addColumn("caught", "integer", (column) => column.notNull())
        .addColumn("shown", "integer", (column) => column.notNull())
        .addColumn("test", "integer", (column) => column.notNull())
        .addPrimaryKeyConstraint("siege_attacks_key", ["siege", "id"])
        .execute();
      await ofPlayer("siege_patches")
        .addColumn("slot", "text", (column) => column.notNull())
        .addColumn("source", "text", (column) => column.notNull())
        .addColumn("model", "text", (column) => column.notNull())
        .addColumn("passes", "text", (column) => column.notNull())
        .addColumn("replies", "text", (column) => column.notNull())
        .addPrimaryKeyConstraint("siege_patches_key", ["siege", "player", "slot"])
        .execute();
      await db.schema.createIndex("siege_attacks_player").on("siege_attacks").columns(["siege", "player"]).execute();
      for (const table of ["siege_attacks", "siege_patches"])
        await db.schema.createIndex(`${table}_student`).on(table).column("student").execute();
    },
  },
  "016-publishing": createPublishingTables,
  "017-channels": createChannelTables,
};
