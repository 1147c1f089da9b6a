import type { Migration } from "kysely";

export interface ChannelTables {
  /** `account` is the bot's id at its service. `fault` is JSON. `holder` is the connection that has the lease. */
  channels: {
    id: string;
    publication: string;
    kind: string;
    account: string;
    secret: string;
    name: string;
    is_paused: number;
    state: string;
    fault: string;
    holder: string;
    held_until: number;
    created_at: number;
  };
  /** `sender` is their id at the service. `told_days` is the retention that they were last told of, or 0. */
  channel_people: {
    id: string;
    channel: string;
    sender: string;
    name: string;
    handle: string;
    standing: string;
    locale: string;
    told_days: number;
    last_notice: string;
    noticed_at: number;
    asked_at: number;
  };
  /** Where each person has talked, so that they can delete all of it. */
  channel_chats: { person: string; chat: string };
  /** `work` is JSON, and null once the message is dealt with: the row then only tells a repeat from a new one. */
  channel_deliveries: {
    channel: string;
    id: string;
    chat: string;
    sender: string;
    place: number;
    work: string | null;
    received_at: number;
  };
}

export const createChannelTables: Migration = {
  async up({ schema }) {
    const childOf = (table: string, key: string, parent: string, texts: string[], integers: string[] = []) => {
      let builder = schema
        .createTable(table)
        .addColumn(key, "text", (column) => column.notNull().references(`${parent}.id`).onDelete("cascade"));
      for (const name of texts) builder = builder.addColumn(name, "text", (column) => column.notNull());
      for (const name of integers) builder = builder.addColumn(name, "integer", (column) => column.notNull());
      return builder;
    };
    const ofChannel = ["kind", "account", "secret", "name", "state", "fault", "holder"];
    await childOf("channels", "publication", "publications", ofChannel, ["is_paused"])
      .addColumn("id", "text", (column) => column.primaryKey())
      .addColumn("held_until", "double precision", (column) => column.notNull())
      .addColumn("created_at", "double precision", (column) => column.notNull())
      .addUniqueConstraint("channels_account", ["kind", "account"])
      .execute();
    const ofPerson = ["sender", "name", "handle", "standing", "locale", "last_notice"];
    await childOf("channel_people", "channel", "channels", ofPerson, ["told_days"])
      .addColumn("id", "text", (column) => column.primaryKey())
      .addColumn("noticed_at", "double precision", (column) => column.notNull())
      .addColumn("asked_at", "double precision", (column) => column.notNull())
      .addUniqueConstraint("channel_people_sender", ["channel", "sender"])
      .execute();
    await childOf("channel_chats", "person", "channel_people", ["chat"])
      .addPrimaryKeyConstraint("channel_chats_key", ["person", "chat"])
      .execute();
    await childOf("channel_deliveries", "channel", "channels", ["id", "chat", "sender"])
      .addColumn("place", "double precision", (column) => column.notNull())
      .addColumn("received_at", "double precision", (column) => column.notNull())
      .addColumn("work", "text")
      .addPrimaryKeyConstraint("channel_deliveries_key", ["channel", "id"])
      .execute();
    await schema.createIndex("channel_deliveries_chat").on("channel_deliveries").columns(["channel", "chat"]).execute();
  },
};
