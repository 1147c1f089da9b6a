import { create } from "zustand";
import type { Attachment } from "@/lib/chat/attachment-types";
import { AppError } from "@/lib/errors";
import { MAX_ATTACHMENTS } from "@/lib/prompt/attachments";
import { normaliseText } from "@/lib/text/decode";
import { newId } from "@/lib/text/ids";
import { toWireError } from "../api";
import { attachedKey } from "../chat/unsent";
import { readLocal, writeLocal } from "../storage/local";
import { hold, isSameFile, keepHeld, type Pending } from "./held";
import { type Reading as Read, readAttachment } from "./read";
import { MAX_CHARACTERS } from "./read/limits";

/** A file that is being read for a composer, or that was refused. */
export interface Reading {
  id: string;
  composer: string;
  name: string;
  stop: AbortController;
  refusal?: string;
}

export const useReading = create<{ readings: Reading[] }>(() => ({ readings: [] }));

const change = (next: (readings: Reading[]) => Reading[]): void =>
  useReading.setState(({ readings }) => ({ readings: next(readings) }));

export const pendingIn = (composer: string): Pending[] => readLocal<Pending[]>(attachedKey(composer)) ?? [];

export function setPending(composer: string, items: readonly Pending[]): void {
  writeLocal(attachedKey(composer), items.length > 0 ? items : undefined);
}

export function endReading({ id, stop }: Reading): void {
  stop.abort();
  change((readings) => readings.filter((one) => one.id !== id));
}

export function refuse(composer: string, refusal: string): void {
  const isRepeat = (one: Reading): boolean => one.composer === composer && one.refusal === refusal;
  const reading = { id: newId(), composer, name: "", stop: new AbortController(), refusal };
  change((readings) => [...readings.filter((one) => !isRepeat(one)), reading]);
}

export function clearRefusals(composer: string): void {
  change((readings) => readings.filter((one) => one.composer !== composer || !one.refusal));
}

export async function listPending(composer: string, item: Pending): Promise<void> {
  for (const listed of pendingIn(composer)) if (await isSameFile(listed, item)) return;
  await keepHeld(item);
  setPending(composer, [...pendingIn(composer).filter(({ id }) => id !== item.id), item]);
}

function requireRoom(composer: string): void {
  const underWay = useReading.getState().readings.filter((one) => one.composer === composer && !one.refusal);
  if (pendingIn(composer).length + underWay.length < MAX_ATTACHMENTS) return;
  throw new AppError("too_large", 413, [
    `A message takes ${MAX_ATTACHMENTS} attachments, so the rest were not added. Send them with the next.`,
    `一条消息最多带 ${MAX_ATTACHMENTS} 个附件，其余的没有添加。请随下一条消息发送。`,
  ]);
}

/** Never rejects: a refusal is listed under its composer. */
export async function addFile(composer: string, file: File, pasted?: string): Promise<void> {
  const reading: Reading = { id: newId(), composer, name: file.name, stop: new AbortController() };
  const { signal } = reading.stop;
  try {
    requireRoom(composer);
    change((readings) => [...readings, reading]);
    // A paste needs no reader, which could not be fetched with the server down. One that is too long is refused there.
    const { attachment, note }: Read =
      pasted && pasted.length <= MAX_CHARACTERS
        ? { attachment: { kind: "text", name: file.name, text: normaliseText(pasted) } }
        : await readAttachment(file, signal);
    if (!signal.aborted) await listPending(composer, hold(attachment, { note, isPasted: pasted !== undefined }));
  } catch (error) {
    if (!signal.aborted) refuse(composer, toWireError(error).message);
  }
  endReading(reading);
}

/** For a further question about a file of which only a part was sent. */
export async function attachAgain(composer: string, attachment: Attachment): Promise<void> {
  requireRoom(composer);
  await listPending(composer, hold(attachment));
}
