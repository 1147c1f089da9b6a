import { z } from "zod";
import { opaqueJson } from "@/lib/agent/input";
import { MAX_RECORDS } from "@/lib/chat/sync";

const id = z.string().regex(/^[\w-]{1,100}$/, "expected up to 100 letters, digits, _ or -");
const time = z.number().min(0);

// Only what the server and a chat list read is checked. The rest is passed on, so a newer page loses nothing here.
const chat = z.looseObject({
  id,
  title: z.string(),
  headId: z.string(),
  createdAt: time,
  updatedAt: time,
  stamps: z.record(z.string(), time).optional(),
});
const message = z.looseObject({
  id: z.string().min(1),
  chatId: id,
  parentId: z.string().nullable(),
  role: z.enum(["user", "assistant"]),
  content: z.string(),
  createdAt: time,
  changedAt: time.optional(),
});
const stored = z.object({ message, requests: z.array(z.looseObject({})).optional() });

const record = z
  .discriminatedUnion("kind", [
    z.object({ kind: z.literal("chat"), chat: id, value: opaqueJson.pipe(chat) }),
    z.object({ kind: z.literal("message"), chat: id, value: opaqueJson.pipe(stored) }),
    z.object({ kind: z.literal("text"), chat: id, key: id, value: z.string() }),
    z.object({ kind: z.literal("erased"), chat: id, seen: time.optional() }),
  ])
  .refine(
    (one) =>
      one.chat === (one.kind === "chat" ? one.value.id : one.kind === "message" ? one.value.message.chatId : one.chat),
    "its value belongs to another chat",
  );

export const pullSchema = z.object({ copy: id, device: id, seq: time, sent: time.optional() });
export const pushSchema = z.object({ copy: id, device: id, records: z.array(record).max(MAX_RECORDS) });
export const lackingSchema = z.object({ texts: z.array(z.tuple([id, id])).max(MAX_RECORDS) });

export type Pull = z.infer<typeof pullSchema>;
export type Push = z.infer<typeof pushSchema>;
