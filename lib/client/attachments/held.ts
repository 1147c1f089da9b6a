import { useEffect, useState } from "react";
import type { Attachment, Excerpt } from "@/lib/chat/attachment-types";
import { newId } from "@/lib/text/ids";
import { attachedKey } from "../chat/unsent";
import { type Held, withDatabase } from "../storage/database";
import { localKeys, readLocal } from "../storage/local";

// A composer lists its attachments in localStorage, beside its text. Their contents are too large for that, and lie here.

/** One attachment in a composer, and what the user has chosen for it. */
export interface Pending {
  id: string;
  leftOut?: boolean;
  /** Pages, or the passages that will match the question. Without it, the whole file. */
  part?: Excerpt["spans"] | "passages";
}

const inMemory = new Map<string, Held>();

/** Gives it an id in this tab's memory. Its choices move to the listing, where they can change. */
export function hold(given: Attachment, more?: Omit<Held, "attachment" | "heldAt">): Pending {
  const id = newId();
  const attachment = given.kind === "text" ? { ...given, excerpt: undefined } : { ...given, leftOut: undefined };
  inMemory.set(id, { ...more, attachment, heldAt: Date.now() });
  if (given.kind === "picture") return { id, leftOut: given.leftOut };
  return { id, part: given.excerpt?.by === "passages" ? "passages" : given.excerpt?.spans };
}

/** So that it outlives a reload, and other tabs can read it. */
export async function keepHeld({ id }: Pending): Promise<void> {
  const held = inMemory.get(id);
  if (held) await withDatabase((db) => db.put("held", held, id));
}

export async function dropHeld(items: readonly Pending[], alsoFromMemory = false): Promise<void> {
  if (alsoFromMemory) for (const { id } of items) inMemory.delete(id);
  await withDatabase((db) => Promise.all(items.map(({ id }) => db.delete("held", id))));
}

const JUST_ADDED_MS = 5000;

/** Deletes what no composer lists any longer, as after its chat was erased. */
export async function sweepHeld(): Promise<void> {
  const listed = localKeys(attachedKey("")).flatMap((key) => readLocal<Pending[]>(key) ?? []);
  await withDatabase(async (db) => {
    for (const id of await db.getAllKeys("held")) {
      if (listed.some((item) => item.id === id)) continue;
      if (((await db.get("held", id))?.heldAt ?? 0) < Date.now() - JUST_ADDED_MS) await db.delete("held", id);
    }
  });
}

async function read(id: string): Promise<[string, Held | null]> {
  const held = inMemory.get(id) ?? (await withDatabase((db) => db.get("held", id)));
  if (held) inMemory.set(id, held);
  return [id, held ?? null];
}

export async function isSameFile(a: Pending, b: Pending): Promise<boolean> {
  const [one, other] = (await Promise.all([read(a.id), read(b.id)])).map(([, held]) => held?.attachment);
  const bulk = (file: Attachment): string => (file.kind === "text" ? file.text : file.url);
  return Boolean(one && other && one.name === other.name && bulk(one) === bulk(other));
}

/** By id. Undefined is still on its way, and null is no longer in this browser. */
export function useHeld(items: readonly Pending[]): Record<string, Held | null | undefined> {
  const [contents, setContents] = useState<Record<string, Held | null>>({});
  useEffect(() => {
    let isWanted = true;
    void Promise.all(items.map(({ id }) => read(id))).then((all) => isWanted && setContents(Object.fromEntries(all)));
    return () => {
      isWanted = false;
    };
  }, [items]);
  return contents;
}
