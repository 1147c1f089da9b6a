import { randomUUID } from "node:crypto";
import type { Database } from "@/lib/db/schema";
import { AppError } from "@/lib/errors";
import { isShelf } from "@/lib/persona/shelves";
import type { Bilingual } from "@/lib/text/locale";
import { type Credentials, readCredentials } from "./credentials";
import type { ChannelKind, LinkState } from "./types";

const MAX_CHANNELS = 10;

export interface Channel extends Credentials {
  id: string;
  publication: string;
  /** A folded id, or a shelf of the trash. */
  persona: string;
  kind: ChannelKind;
  name: string;
  isPaused: boolean;
  isPublished: boolean;
  state: LinkState;
  fault: { version: 1; text: Bilingual; at: number } | null;
  holder: string;
  heldUntil: number;
}

export const isOn = (channel: Channel): boolean => channel.isPublished && !channel.isPaused;

/** Oldest first. */
export async function listChannels(db: Database, only: { id?: string; publication?: string } = {}): Promise<Channel[]> {
  let query = db
    .selectFrom("channels")
    .innerJoin("publications", "publications.id", "channels.publication")
    .selectAll("channels")
    .select(["publications.persona", "publications.release"]);
  if (only.id !== undefined) query = query.where("channels.id", "=", only.id);
  if (only.publication !== undefined) query = query.where("publication", "=", only.publication);
  const rows = await query.orderBy("channels.created_at").execute();
  return rows.map(({ kind, state, fault, is_paused, release, held_until, created_at: _, ...row }) => ({
    ...row,
    kind: kind as ChannelKind,
    state: state as LinkState,
    fault: JSON.parse(fault),
    isPaused: is_paused === 1,
    isPublished: release !== null && !isShelf(row.persona),
    heldUntil: held_until,
  }));
}

export async function getChannel(db: Database, id: string): Promise<Channel> {
  const [channel] = /^[\w-]+$/.test(id) ? await listChannels(db, { id }) : [];
  if (channel) return channel;
  throw new AppError("not_found", 404, [
    "There is no such channel. It may have been removed in another tab.",
    "没有这个渠道。它可能已在另一个标签页中被移除。",
  ]);
}

export async function addChannel(
  db: Database,
  publication: string,
  kind: ChannelKind,
  credentials: Credentials,
): Promise<string> {
  if ((await listChannels(db, { publication })).length >= MAX_CHANNELS) {
    throw new AppError("too_large", 413, [
      `A persona may have ${MAX_CHANNELS} channels. Remove one first.`,
      `一个人设最多 ${MAX_CHANNELS} 个渠道。请先移除一个。`,
    ]);
  }
  const blank = { name: "", is_paused: 0, state: "connecting", fault: "null", holder: "", held_until: 0 };
  const added = await db
    .insertInto("channels")
    .values({ id: randomUUID(), publication, kind, ...credentials, ...blank, created_at: Date.now() })
    .onConflict((conflict) => conflict.columns(["kind", "account"]).doNothing())
    .returning("id")
    .executeTakeFirst();
  if (added) return added.id;
  throw new AppError("bad_channel", 409, [
    "This bot is already a channel, and one bot answers as one persona. Replace its secret or remove it under Channels in Settings, or make another bot.",
    "这个机器人已经是一个渠道，而一个机器人只能对应一个人设。请在“设置”的“渠道”中更换它的凭证或将其移除，或者另建一个机器人。",
  ]);
}

export async function changeChannel(
  db: Database,
  { id, kind, account }: Channel,
  change: { paused?: boolean; secret?: string },
): Promise<void> {
  const own = db.updateTable("channels").where("id", "=", id);
  if (change.secret !== undefined) {
    const fresh = readCredentials(kind, { clientId: account, secret: change.secret });
    if (fresh.account !== account) {
      throw new AppError("bad_channel", 400, [
        "That token is another bot's. Add it as a channel of its own.",
        "这是另一个机器人的令牌。请把它添加为单独的渠道。",
      ]);
    }
    await own.set({ secret: fresh.secret, fault: "null" }).execute();
  }
  if (change.paused !== undefined) await own.set({ is_paused: Number(change.paused) }).execute();
}

export async function noteError(db: Database, id: string, text: Bilingual): Promise<void> {
  const fault = JSON.stringify({ version: 1, text, at: Date.now() } satisfies Channel["fault"]);
  await db.updateTable("channels").set({ fault }).where("id", "=", id).execute();
}
