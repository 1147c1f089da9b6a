import type { Message, Thread } from "./types";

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
