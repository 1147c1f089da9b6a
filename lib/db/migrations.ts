import type { Migration } from "kysely";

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
};
