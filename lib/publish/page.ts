import { previewRequest } from "@/lib/agent/prepare";
import { asReleased, readRelease } from "@/lib/agent/release";
import type { Database } from "@/lib/db/schema";
import { greetingsOf } from "@/lib/persona/character/character";
import { toPersona } from "@/lib/persona/persona";
import type { Release } from "@/lib/persona/release";
import type { Locale } from "@/lib/text/locale";
import { visitorFolder } from "./erasing";
import { hashOf } from "./keys";
import type { PageState } from "./page-state";
import { livePublication, notPublished } from "./publications";
import type { Publisher } from "./publisher";
import type { PublicationSettings, Visitor, VisitorTurn } from "./types";
import { actorIdOf, findOpenVisit, forVisitor, setThumb, turnsOf } from "./visits";

const SHOWN_TURNS = 200;
const SHOWN_STARTERS = 4;

export interface PageRequest {
  publication: string;
  visitor: Visitor;
  locale: Locale;
  timeZone?: string;
}

/** It seeds the macros that draw. A conversation's id would not do: the greeting is shown before there is one. */
export const chatIdOf = (publication: string, visitor: Visitor): string =>
  hashOf(actorIdOf(publication, visitor)).slice(0, 16);

export async function liveRelease(
  db: Database,
  id: string,
): Promise<{ release: Release; settings: PublicationSettings }> {
  const { release: number, settings } = await livePublication(db, id);
  const release = await readRelease(db, id, number);
  if (release) return { release, settings };
  throw notPublished();
}

/** Cut from a preview, so that it is what the model is sent. */
async function greetingFor({ services }: Publisher, release: Release, asked: PageRequest): Promise<string> {
  const written = greetingsOf(toPersona(release.source).settings)[0]?.text ?? "";
  // Anyone can ask for the page, at no cost to the budget, so the prompt is assembled only for a macro.
  if (!/[{<]/.test(written)) return written.trim();
  const { publication, visitor, locale, timeZone } = asked;
  const id = actorIdOf(publication, visitor);
  const own = { ...services, dataDir: visitorFolder(services.dataDir, id), messenger: undefined, env: undefined };
  const messages = [{ role: "user" as const, content: "" }];
  const who = { actor: { role: "visitor", id }, chatId: chatIdOf(publication, visitor) } as const;
  const request = await previewRequest(...asReleased(own, { ...who, locale, timeZone, messages }, release));
  const place = request.sections.find((section) => section.id === "greeting");
  const message = place && request.messages[place.message];
  return (place && message?.role === "assistant" && message.content?.slice(place.start, place.end)) || "";
}

/** One that is kept only for its held reply is the author's to see. The page gave its question back to be sent again. */
const wasAnswered = ({ reply, outcome }: VisitorTurn): boolean =>
  reply !== "" || (outcome !== "error" && outcome !== "stopped");

export async function pageState(publisher: Publisher, asked: PageRequest): Promise<PageState> {
  const { db, answering } = publisher;
  const { publication, visitor } = asked;
  // Before the turns are read, so that a reply which ends meanwhile is in one or the other.
  const isAnswering = answering.has(actorIdOf(publication, visitor));
  const { release, settings } = await liveRelease(db, publication);
  const { avatar = null, starters } = toPersona(release.source).settings;
  const visit = await findOpenVisit(db, publication, visitor);
  return {
    name: release.name,
    // An address or a path is never fetched, and could name a folder of the owner's.
    avatar: avatar && (avatar.startsWith("data:image/") || !/[\w./\\]{3}/.test(avatar)) ? avatar : null,
    // What fails a preview fails the first message too, and then the author is told.
    greeting: await greetingFor(publisher, release, asked).catch(() => ""),
    starters: [...new Set(starters)].slice(0, SHOWN_STARTERS),
    retentionDays: settings.retentionDays,
    turns: visit ? (await turnsOf(db, visit, SHOWN_TURNS)).filter(wasAnswered).map(forVisitor) : [],
    isAnswering,
  };
}

/** `at` keeps a tab that shows an earlier conversation from rating the same number in this one. */
export async function rateTurn(
  db: Database,
  publication: string,
  visitor: Visitor,
  { number, at, thumb }: Pick<VisitorTurn, "number" | "at" | "thumb">,
): Promise<boolean> {
  const visit = await findOpenVisit(db, publication, visitor);
  if (!visit) return false;
  const turns = db.selectFrom("visit_turns").select("number").where("visit", "=", visit);
  const turn = await turns.where("number", "=", number).where("made_at", "=", at).executeTakeFirst();
  return turn !== undefined && setThumb(db, visit, number, thumb);
}
