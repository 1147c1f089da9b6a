import type { Answer, Message, Thread } from "./types";

const indexes = new WeakMap<Thread, Map<string | null, Message[]>>();

/** Oldest first. Editing a question or retrying a reply adds a child, and never replaces one. */
export function childrenOf(thread: Thread, parentId: string | null): Message[] {
  let index = indexes.get(thread);
  if (!index) {
    index = new Map();
    for (const message of Object.values(thread).sort((a, b) => a.createdAt - b.createdAt)) {
      index.set(message.parentId, [...(index.get(message.parentId) ?? []), message]);
    }
    indexes.set(thread, index);
  }
  return index.get(parentId) ?? [];
}

export function pathTo(thread: Thread, headId: string | null): Message[] {
  const path: Message[] = [];
  for (let message = thread[headId ?? ""]; message; message = thread[message.parentId ?? ""]) path.push(message);
  return path.reverse();
}

/** The end of the branch below `id` that was written last. */
export function newestLeaf(thread: Thread, id: string | null): string | null {
  let newest: Message | undefined;
  const pending = [...childrenOf(thread, id)];
  for (let message = pending.pop(); message; message = pending.pop()) {
    const children = childrenOf(thread, message.id);
    if (children.length === 0 && message.createdAt >= (newest?.createdAt ?? 0)) newest = message;
    pending.push(...children);
  }
  return newest?.id ?? id;
}

/** The reply that holds the summary in force. A summary holds for the branch on which it was written, and for all that grows from it. */
export function summaryAt(thread: Thread, headId: string | null): Answer | undefined {
  return pathTo(thread, headId).findLast(
    (message): message is Answer => message.role === "assistant" && Boolean(message.summary),
  );
}

/** Marks a message as later than the copy that the thread holds, whatever the clock has done since. */
export function touch<M extends Message>(thread: Thread, message: M, now: number): M {
  return { ...message, changedAt: Math.max(now, (thread[message.id]?.changedAt ?? 0) + 1) };
}

/** Takes in what is new or later. Messages may come in any order, and any number of times. */
export function merge(thread: Thread, messages: readonly Message[]): Thread {
  let merged: Record<string, Message> | undefined;
  for (const message of messages) {
    const known = (merged ?? thread)[message.id];
    if (known && (known.changedAt ?? 0) >= (message.changedAt ?? 0)) continue;
    merged ??= { ...thread };
    merged[message.id] = message;
  }
  return merged ?? thread;
}
