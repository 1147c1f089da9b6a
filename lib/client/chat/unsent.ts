import type { Chat } from "@/lib/chat/types";
import { localKeys, readLocal, writeLocal } from "../storage/local";
import { hearTabs, tabKey, tellTabs } from "../tabs";

// What is typed and not yet sent. That of a chat is the same in every tab; that of a blank chat or a comparison is one tab's.

const ANSWER_WITHIN_MS = 1000;

type Place = Pick<Chat, "id" | "headId">;

const keyIn = (kind: string, chat: Place): string => (chat.headId ? `${kind}:${chat.id}` : tabKey(`${kind}:new`));
export const composerKey = (chat: Place): string => keyIn("composer", chat);
export const oneTurnKey = (chat: Chat): string => keyIn("one-turn", chat);
export const compareComposerKey = (): string => tabKey("composer:compare");
/** Where a composer's text waits while the field shows earlier input. */
export const walkKey = (composer: string): string => `walk:${composer}`;
export const attachedKey = (composer: string): string => `attached:${composer}`;

const withCompanions = (composer: string): string[] => [composer, walkKey(composer), attachedKey(composer)];

export function forgetUnsent(chat: Chat): void {
  for (const key of [...withCompanions(composerKey(chat)), oneTurnKey(chat)]) writeLocal(key, undefined);
}

/** The keys that move together, each without its tab. */
const SLOTS = [[...withCompanions("composer:new"), "one-turn:new"], withCompanions("composer:compare")];

/** Fills this tab's empty slots with what a closed tab left. Version 1's keys name no tab. */
function adopt(isClosed: (tab: string | undefined) => boolean): void {
  for (const names of SLOTS) {
    if (names.some((name) => readLocal(tabKey(name)) !== undefined)) continue;
    const left = names.flatMap(localKeys).find((key) => isClosed(key.split("@")[1]));
    if (!left) continue;
    const suffix = left.replace(/^[^@]*/, "");
    for (const name of names) {
      writeLocal(tabKey(name), readLocal(name + suffix));
      writeLocal(name + suffix, undefined);
    }
  }
}

/** Call it once, as the page loads. */
export function adoptUnsent(): void {
  adopt((tab) => tab === undefined);
  const open = new Set<string | undefined>();
  const stopListening = hearTabs("present", ({ tab }) => open.add(tab));
  // A tab that opens during the wait has not been asked.
  const asked = new Set(
    SLOTS.flat()
      .flatMap(localKeys)
      .map((key) => key.split("@")[1]),
  );
  tellTabs("rollCall", null);
  setTimeout(() => {
    stopListening();
    adopt((tab) => asked.has(tab) && !open.has(tab));
  }, ANSWER_WITHIN_MS);
}
