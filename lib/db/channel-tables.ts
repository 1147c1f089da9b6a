import type { Migration } from "kysely";

export type ChannelTables = Record<never, never>;

export const createChannelTables: Migration = { async up() {} };
