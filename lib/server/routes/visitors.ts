import { setTimeout as delay } from "node:timers/promises";
import { z } from "zod";
import { AppError } from "@/lib/errors";
import { readJson } from "@/lib/http/body";
import { endWithError, sseResponse } from "@/lib/http/sse";
import { isTimeZone } from "@/lib/prompt/clock";
import { answerVisitor } from "@/lib/publish/conversation";
import { eraseVisits } from "@/lib/publish/erasing";
import { chatIdOf, pageState, rateTurn } from "@/lib/publish/page";
import { findPublication, livePublication } from "@/lib/publish/publications";
import { MAX_VISITOR_TEXT } from "@/lib/publish/types";
import { actorIdOf, resetVisit } from "@/lib/publish/visits";
import type { Route } from "../route";
import { forStranger } from "../stranger-errors";

const REFUSAL_MS = 2000;

/** A browser may know a zone that this server does not, and its visitor can do nothing about that. */
const timeZoneSchema = z.string().max(100).refine(isTimeZone).optional().catch(undefined);

const messageSchema = z.strictObject({
  text: z.string().trim().min(1).max(MAX_VISITOR_TEXT),
  timeZone: timeZoneSchema,
});

const thumbSchema = z.strictObject({
  number: z.int().min(1).max(1e9),
  at: z.int().min(0),
  thumb: z.literal([-1, 0, 1]),
});

/** A quick refusal is still an HTTP status. A slow model's stream opens without its first event, and is kept alive. */
async function opened<Event>(events: AsyncGenerator<Event, void>): Promise<AsyncGenerator<Event, void>> {
  const first = events.next();
  await Promise.race([first, delay(REFUSAL_MS, undefined, { ref: false })]);
  return (async function* () {
    try {
      const { done, value } = await first;
      if (!done) yield value;
      yield* events;
    } catch (error) {
      throw forStranger(error);
    } finally {
      await events.return();
    }
  })();
}

export const visitorRoutes: Route[] = [
  {
    method: "GET",
    path: "/api/p/:id",
    access: "visitor",
    handle({ publisher, visitor, locale, url, param }) {
      const timeZone = timeZoneSchema.parse(url.searchParams.get("timeZone"));
      return pageState(publisher, { publication: param("id"), visitor, locale, timeZone });
    },
  },
  {
    method: "POST",
    path: "/api/p/:id/messages",
    access: "visitor",
    async handle({ publisher, visitor, locale, request, param }) {
      const [{ signal }, publication] = [request, param("id")];
      const { text, timeZone } = await readJson(request, messageSchema);
      const context = { locale, timeZone, channel: "web", chatId: chatIdOf(publication, visitor) };
      const events = answerVisitor(publisher, { publication, visitor, text, ...context }, signal);
      return sseResponse(endWithError(await opened(events), { locale, signal }));
    },
  },
  {
    method: "PUT",
    path: "/api/p/:id/thumb",
    access: "visitor",
    async handle({ publisher: { db }, visitor, request, param }) {
      const rating = await readJson(request, thumbSchema);
      if (await rateTurn(db, (await livePublication(db, param("id"))).id, visitor, rating)) return;
      throw new AppError("not_found", 404, [
        "That reply is no longer in your conversation, so it cannot be rated.",
        "这条回复已不在当前对话里，无法评价。",
      ]);
    },
  },
  {
    method: "POST",
    path: "/api/p/:id/reset",
    access: "visitor",
    async handle({ publisher: { db }, visitor, param }) {
      await resetVisit(db, (await livePublication(db, param("id"))).id, visitor);
    },
  },
  {
    // Also after unpublishing, since the conversations are still kept.
    method: "DELETE",
    path: "/api/p/:id/conversations",
    access: "visitor",
    async handle({ publisher, visitor, param }) {
      const id = (await findPublication(publisher.db, param("id")))?.id;
      return { deleted: id ? await eraseVisits(publisher, { publication: id, visitor: actorIdOf(id, visitor) }) : 0 };
    },
  },
];
