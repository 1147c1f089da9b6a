import { AppError, oneOf } from "@/lib/errors";
import { answerVisitor } from "@/lib/publish/conversation";
import { eraseVisits } from "@/lib/publish/erasing";
import { pageState } from "@/lib/publish/page";
import { getPublication } from "@/lib/publish/publications";
import type { Publisher } from "@/lib/publish/publisher";
import { MAX_VISITOR_TEXT, type Visitor, type VisitorTurn } from "@/lib/publish/types";
import { actorIdOf, findOpenVisit, resetVisit, turnsOf } from "@/lib/publish/visits";
import { type Bilingual, inLocale } from "@/lib/text/locale";
import type { Delivery } from "./deliveries";
import { mayNotify, type Person } from "./people";
import type { Channel } from "./store";
import { aboutKeeping, commandIn, NOTICES } from "./words";

export const LATE_MS = 3_600_000;
/** A message that takes the server down with it is not tried for ever. */
const MAX_ATTEMPTS = 3;

export interface Asked extends Delivery {
  channel: Channel;
  person: Person;
}

/** One for each chat that a person is in, so that nothing of a private chat reaches a group. They share one rate. */
function visitorIn({ channel, person }: Asked, chat: string): Visitor {
  const account = `${channel.account}:${person.sender}`;
  return { id: `${account}:${chat}`, via: channel.kind, label: person.name, account };
}

async function forget(publisher: Publisher, asked: Asked): Promise<void> {
  const { publication } = asked.channel;
  const own = publisher.db.selectFrom("channel_chats").select("chat").where("person", "=", asked.person.id);
  for (const chat of new Set([asked.chat, ...(await own.execute()).map((row) => row.chat)]))
    await eraseVisits(publisher, { publication, visitor: actorIdOf(publication, visitorIn(asked, chat)) });
}

/** What an interrupted attempt left. A whole reply is used; a broken one is dropped, lest it enter the history. */
async function recoverTurn({ db }: Publisher, asked: Asked): Promise<VisitorTurn | undefined> {
  const [began] = asked.work.attempts.slice(0, -1);
  const visit = began && (await findOpenVisit(db, asked.channel.publication, visitorIn(asked, asked.chat)));
  const [last] = visit ? await turnsOf(db, visit, 1) : [];
  if (!began || !visit || !last || last.at < began || last.question !== asked.work.text?.trim()) return undefined;
  if (last.outcome !== "stopped" && last.outcome !== "error") return last;
  const broken = db.deleteFrom("visit_turns").where("visit", "=", visit).where("number", "=", last.number);
  await broken.where("was_held", "=", 0).execute();
}

async function askModel(publisher: Publisher, asked: Asked, text: string, signal: AbortSignal) {
  const { channel, person, chat, work } = asked;
  const noting = publisher.db.insertInto("channel_chats").values({ person: person.id, chat });
  await noting.onConflict((conflict) => conflict.doNothing()).execute();
  const context = { locale: work.locale, channel: channel.kind, chatId: chat };
  const message = { publication: channel.publication, visitor: visitorIn(asked, chat), text, ...context };
  let turn: VisitorTurn | undefined;
  for await (const event of answerVisitor(publisher, message, signal)) if (event.type === "done") turn = event.turn;
  return turn;
}

/** Worded for a visitor. Any other error is the server's own, and the message is tried again. */
const isRefusal = oneOf(
  "budget_spent",
  "context_overflow",
  "no_question",
  "persona_unavailable",
  "too_busy",
  "too_fast",
);

async function replyTo(publisher: Publisher, asked: Asked, signal: AbortSignal): Promise<string | undefined> {
  const { work, person, chat, channel } = asked;
  const say = (words: Bilingual): string => inLocale(words, work.locale);
  const refuse = async (why: string, words: Bilingual) =>
    (await mayNotify(publisher.db, person.id, why)) ? say(words) : undefined;
  const [command, { publication }, visitor] = [commandIn(work.text), channel, visitorIn(asked, chat)];
  if (command === "help") return undefined;
  if (command === "start") return (await pageState(publisher, { publication, visitor, locale: work.locale })).greeting;
  if (command === "reset") {
    await resetVisit(publisher.db, publication, visitor);
    return say(NOTICES.reset);
  }
  if (work.sentAt < Date.now() - LATE_MS) return refuse("late", NOTICES.late);
  if (work.text === null) return refuse("notText", NOTICES.notText);
  if (work.text.length > MAX_VISITOR_TEXT) return refuse("tooLong", NOTICES.tooLong);
  try {
    let turn = await recoverTurn(publisher, asked);
    if (work.attempts.length <= MAX_ATTEMPTS) turn ??= await askModel(publisher, asked, work.text.trim(), signal);
    signal.throwIfAborted();
    if (!turn?.reply.trim()) return await refuse("failed", NOTICES.failed);
    if (turn.isReplaced) return `${say(NOTICES.replaced)}\n${turn.reply}`;
    return turn.outcome === "length" ? `${turn.reply.trimEnd()}\n${say(NOTICES.cut)}` : turn.reply;
  } catch (error) {
    if (signal.aborted || !(error instanceof AppError)) throw error;
    // The conversation was deleted meanwhile, and is not to be brought back by a retry.
    if (error.code === "not_found" || isRefusal(error)) return refuse(error.code, error.text);
    throw error;
  }
}

/** The texts that answer one message of someone who is let in, in order. */
export async function answer(
  publisher: Publisher,
  asked: Asked,
  signal: AbortSignal,
): Promise<{ texts: string[]; tellsDays?: number }> {
  const { work, person, channel } = asked;
  const command = commandIn(work.text);
  if (command === "forget") {
    await forget(publisher, asked);
    return { texts: [inLocale(NOTICES.forgotten, work.locale)] };
  }
  const days = (await getPublication(publisher.db, channel.publication)).settings.retentionDays;
  const reply = await replyTo(publisher, asked, signal);
  const texts = reply ? [reply] : [];
  if (command !== "help" && command !== "start" && person.told_days === days) return { texts };
  return { texts: [inLocale(aboutKeeping(days), work.locale), ...texts], tellsDays: days };
}
