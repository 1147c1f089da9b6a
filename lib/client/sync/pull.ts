import { mergeChats, type Pulled, type SyncRecord, type SyncStatus } from "@/lib/chat/sync";
import { newId } from "@/lib/text/ids";
import type { SyncPlace } from "../storage/database";
import { followErasure, inTransaction, type SyncTransaction } from "./erase";
import type { Arrivals, Link } from "./link";
import { oweAgain } from "./outbox";

async function take(tx: SyncTransaction, record: SyncRecord, arrivals: Arrivals): Promise<unknown> {
  const { chat: id } = record;
  if (record.kind === "erased") {
    const keptId = await followErasure(tx, id, record.value?.isContested);
    return [arrivals.erased.push(id), keptId && arrivals.kept.push(keptId)];
  }
  // The copy has not heard of it yet, or has lost it.
  if (await tx.objectStore("erased").get(id)) return oweAgain(tx, [id]);
  if (record.kind === "text") return tx.objectStore("texts").put(record.value, [id, record.key]);
  if (record.kind === "chat") {
    const known = await tx.objectStore("chats").get(id);
    const merged = mergeChats(record.value, known ?? record.value);
    // A chat's own record comes back to the browser that sent it.
    if (known && JSON.stringify(merged) === JSON.stringify(mergeChats(known, known))) return undefined;
    arrivals.changed.push(id);
    return tx.objectStore("chats").put(merged);
  }
  const { message, requests } = record.value;
  const known = await tx.objectStore("messages").get([id, message.id]);
  // A tie goes to the server, which kept the first.
  if (known && (known.changedAt ?? 0) > (message.changedAt ?? 0)) return undefined;
  arrivals.changed.push(id);
  await tx.objectStore("messages").put(message);
  return requests && tx.objectStore("requests").put(requests, [id, message.id]);
}

/** A page of records and the place after it are stored together, so a reload half way loses nothing. */
export async function takeRecords(link: Link, records: readonly SyncRecord[], place?: SyncPlace): Promise<void> {
  const arrivals: Arrivals = { changed: [], erased: [], kept: [] };
  await inTransaction(link.db, async (tx) => {
    for (const record of records) await take(tx, record, arrivals);
    if (place) await tx.objectStore("sync").put(place, "place");
  });
  if (arrivals.changed.length + arrivals.erased.length > 0)
    await link.onArrivals({ ...arrivals, changed: [...new Set(arrivals.changed)] });
}

/** With a copy that is new or was put back, everything is owed again. */
function startOver({ db }: Link, copy: string, isRewound = false): Promise<SyncPlace> {
  return inTransaction(db, async (tx) => {
    const known = await tx.objectStore("sync").get("place");
    if (known?.copy === copy && !isRewound) return known;
    for (const name of known ? (["chats", "erased"] as const) : [])
      await oweAgain(tx, await tx.objectStore(name).getAllKeys());
    const place = { device: newId(), copy, seq: 0 };
    await tx.objectStore("sync").put(place, "place");
    return place;
  });
}

export async function pull(link: Link, status: Pick<SyncStatus, "copy" | "seq">): Promise<SyncPlace> {
  const known = await link.db.get("sync", "place");
  let place = known?.copy === status.copy ? known : await startOver(link, status.copy);
  for (let hasMore = place.seq !== status.seq || place.seq < (place.sent ?? 0); hasMore; ) {
    const page = await link.post<Pulled>("/api/sync/pull", place);
    if (page.isRewound) place = await startOver(link, place.copy, true);
    else {
      place = { ...place, seq: page.seq };
      await takeRecords(link, page.records, place);
      hasMore = page.hasMore;
    }
  }
  return place;
}
