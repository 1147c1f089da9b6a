import type { Chat } from "./types";

/** The fields that either copy has, but for those that need no stamp. */
export function fieldsOf(a: Chat, b: Chat): (keyof Chat)[] {
  const names = Object.keys({ ...a.stamps, ...b.stamps, ...a, ...b });
  return names.filter((name) => !["id", "createdAt", "updatedAt", "stamps"].includes(name)) as (keyof Chat)[];
}

/** Marks what has changed as later than it was, whatever the clock says. */
export function stamped(before: Chat | undefined, chat: Chat, now: number): Chat {
  if (!before) return chat;
  const stamps = { ...before.stamps };
  for (const field of fieldsOf(before, chat))
    if (JSON.stringify(before[field]) !== JSON.stringify(chat[field]))
      stamps[field] = Math.max(now, (stamps[field] ?? 0) + 1);
  return { ...chat, stamps };
}
