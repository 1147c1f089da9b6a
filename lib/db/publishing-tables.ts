import type { Migration } from "kysely";

export interface PublishingTables {
  /** `persona` is a folded id or a shelf. `release` is null while it is not published. `settings` and `fault` are JSON. */
  publications: {
    id: string;
    persona: string;
    release: number | null;
    /** The one that is live, or was until it was unpublished. */
    last_live: number;
    settings: string;
    fault: string;
    /** The UTC day that `spent` is of. */
    day: string;
    spent: number;
    created_at: number;
  };
  /** `content` is JSON: all that was frozen. */
  releases: {
    publication: string;
    number: number;
    version: string;
    about: string;
    content: string;
    published_at: number;
  };
  publication_keys: {
    id: string;
    publication: string;
    name: string;
    secret_hash: string;
    /** The secret's last characters, by which the author tells keys apart. */
    ending: string;
    created_at: number;
    used_at: number | null;
  };
  visitor_rates: { visitor: string; minute_start: number; calls: number };
  /** One conversation. `flags` counts its turns with a thumbs-down or a held reply. */
  visits: {
    id: string;
    publication: string;
    visitor: string;
    via: string;
    label: string;
    is_open: number;
    flags: number;
    started_at: number;
    last_at: number;
  };
  /** `detail` is JSON. Once the author has seen them, a `thumb` of -1 becomes -2, and a `was_held` of 1 becomes 2. */
  visit_turns: {
    visit: string;
    number: number;
    question: string;
    reply: string;
    detail: string;
    thumb: number;
    was_held: number;
    made_at: number;
  };
}

export const createPublishingTables: Migration = {
  async up({ schema }) {
    await schema
      .createTable("publications")
      .addColumn("id", "text", (column) => column.primaryKey())
      .addColumn("persona", "text", (column) => column.notNull().unique())
      .addColumn("release", "integer")
      .addColumn("last_live", "integer", (column) => column.notNull().defaultTo(0))
      .addColumn("settings", "text", (column) => column.notNull())
      .addColumn("fault", "text", (column) => column.notNull())
      .addColumn("day", "text", (column) => column.notNull())
      .addColumn("spent", "double precision", (column) => column.notNull())
      .addColumn("created_at", "double precision", (column) => column.notNull())
      .execute();
    const ofPublication = (table: string) =>
      schema
        .createTable(table)
        .addColumn("publication", "text", (column) =>
          column.notNull().references("publications.id").onDelete("cascade"),
        );
    await ofPublication("releases")
      .addColumn("number", "integer", (column) => column.notNull())
      .addColumn("version", "text", (column) => column.notNull())
      .addColumn("about", "text", (column) => column.notNull())
      .addColumn("published_at", "double precision", (column) => column.notNull())
      .addColumn("content", "text", (column) => column.notNull())
      .addPrimaryKeyConstraint("releases_key", ["publication", "number"])
      .execute();
    await ofPublication("publication_keys")
      .addColumn("id", "text", (column) => column.primaryKey())
      .addColumn("name", "text", (column) => column.notNull())
      .addColumn("secret_hash", "text", (column) => column.notNull().unique())
      .addColumn("ending", "text", (column) => column.notNull())
      .addColumn("created_at", "double precision", (column) => column.notNull())
      .addColumn("used_at", "double precision")
      .execute();
    await schema
      .createTable("visitor_rates")
      .addColumn("visitor", "text", (column) => column.primaryKey())
      .addColumn("minute_start", "double precision", (column) => column.notNull())
      .addColumn("calls", "integer", (column) => column.notNull())
      .execute();
    await ofPublication("visits")
      .addColumn("id", "text", (column) => column.primaryKey())
      .addColumn("visitor", "text", (column) => column.notNull())
      .addColumn("via", "text", (column) => column.notNull())
      .addColumn("label", "text", (column) => column.notNull())
      .addColumn("is_open", "integer", (column) => column.notNull())
      .addColumn("flags", "integer", (column) => column.notNull())
      .addColumn("started_at", "double precision", (column) => column.notNull())
      .addColumn("last_at", "double precision", (column) => column.notNull())
      .execute();
    await schema.createIndex("visits_visitor").on("visits").column("visitor").execute();
    await schema.createIndex("visits_order").on("visits").columns(["publication", "last_at"]).execute();
    await schema
      .createTable("visit_turns")
      .addColumn("visit", "text", (column) => column.notNull().references("visits.id").onDelete("cascade"))
      .addColumn("number", "integer", (column) => column.notNull())
      .addColumn("thumb", "integer", (column) => column.notNull())
      .addColumn("was_held", "integer", (column) => column.notNull())
      .addColumn("made_at", "double precision", (column) => column.notNull())
      .addColumn("question", "text", (column) => column.notNull())
      .addColumn("reply", "text", (column) => column.notNull())
      .addColumn("detail", "text", (column) => column.notNull())
      .addPrimaryKeyConstraint("visit_turns_key", ["visit", "number"])
      .execute();
  },
};
