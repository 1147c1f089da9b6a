import type { RequestEvent } from "@/lib/agent/events";
import type { Answer } from "@/lib/chat/types";
import { textKeys, unpack } from "@/lib/chat/unpacking";
import { withDatabase } from "../storage/database";
import { readTexts } from "./repository";

/** A reply's requests, one for each model call. */
export async function requestsOf({ chatId, id, requests }: Answer): Promise<RequestEvent[]> {
  if (requests) return requests;
  const stored = await withDatabase(async (db) => {
    const packed = (await db.get("requests", [chatId, id])) ?? [];
    const texts = await readTexts(db, chatId, textKeys(packed));
    return packed.map((request) => unpack(request, texts));
  });
  return stored ?? [];
}
