import type { Database } from "@/lib/db/schema";
import { inLocale, type Locale } from "@/lib/text/locale";
import type { Incoming } from "./adapter";
import { claim, countWaiting, type Work } from "./deliveries";
import { addRequest, findPerson, MAX_REQUESTS, mayNotify } from "./people";
import { commandIn, localeIn, NOTICES } from "./words";

export const MAX_WAITING = 20;

/** A name is a stranger's text, and may try to turn the line that it stands in. */
const label = (text: string): string =>
  text
    .replace(/[\p{Cc}\p{Bidi_Control}]/gu, "")
    .trim()
    .slice(0, 80)
    .toWellFormed();

/** Stores a message for its turn, unless it is a repeat or is not to be answered. A stranger's words are not kept. */
export function admit(database: Database, channel: string, message: Incoming, usual: Locale): Promise<void> {
  const { id, chat, from, text, sentAt } = message;
  const row = { channel, id, chat, sender: from.sender };
  return database.transaction().execute(async (db) => {
    const person = await findPerson(db, channel, from.sender);
    const locale = localeIn(text) ?? (person?.locale as Locale | undefined) ?? message.locale ?? usual;
    const who = { name: label(message.name) || label(message.handle), handle: label(message.handle), locale };
    const work: Work = { version: 1, from, locale, text, sentAt, attempts: [] };
    const notice = (name: keyof typeof NOTICES): Work => ({
      ...work,
      text: null,
      unsent: [inLocale(NOTICES[name], locale)],
      isForAnyone: true,
    });

    if (!person) {
      const isNew = await addRequest(db, channel, { sender: from.sender, ...who });
      // A crowd of strangers must not use up the bot's allowance at the service.
      if (isNew && (await countWaiting(db, channel)) < MAX_REQUESTS) await claim(db, row, notice("stranger"));
      return;
    }
    // Whoever was let in once can still delete what they said.
    const mayForget = person.told_days > 0 && commandIn(text) === "forget";
    if (person.standing !== "allowed" && !mayForget) return;
    await db.updateTable("channel_people").set(who).where("id", "=", person.id).execute();
    if ((await countWaiting(db, channel, from.sender)) < MAX_WAITING)
      await claim(db, row, { ...work, ...(mayForget && { isForAnyone: true }) });
    else await claim(db, row, (await mayNotify(db, person.id, "crowded")) ? notice("crowded") : null);
  });
}
