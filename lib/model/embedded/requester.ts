import { z } from "zod";
import type { Requester } from "@/lib/model/types";
import { ownerOf } from "./prompt-cache";

/** Tells the model's process whose a request is. It is a header, so that the body stays what any provider gets. */
export const REQUESTER_HEADER = "soulscope-requester";

const digest = z.string().regex(/^[0-9a-f]{16}$/);

export const ownerSchema = z.object({ actor: digest, chat: digest.optional() });

export const wireRequester = z.object({
  owner: ownerSchema,
  personaEnd: z.object({ message: z.int().min(0), character: z.int().min(0) }).optional(),
});

export type WireRequester = z.infer<typeof wireRequester>;

export function requesterHeaders(requester: Requester | undefined): Record<string, string> {
  if (!requester) return {};
  const sent: WireRequester = { owner: ownerOf(requester.actorId, requester.chatId), personaEnd: requester.personaEnd };
  return { [REQUESTER_HEADER]: JSON.stringify(sent) };
}
