import type { Chat } from "@/lib/chat/types";

export const isChatPath = (path: string): boolean => /^\/(chat\/[^/]+)?$/.test(path);

/** Ids need no escaping. */
export const chatInAddress = (): string | undefined => /^\/chat\/([^/]+)$/.exec(location.pathname)?.[1];

/** A blank chat has no address. The tab's history entry names it, and survives a reload. */
export const chatInEntry = (): string | undefined => chatInAddress() ?? history.state?.chatId;

/** Going to another chat makes a new entry. Next's own state is kept in it, so that Next asks nothing of the server. */
export function noteInHistory({ id, headId }: Chat): void {
  const here = location.pathname;
  const address = !isChatPath(here) ? here : headId ? `/chat/${id}` : "/";
  const isNewEntry = address !== here && (chatInEntry() ?? id) !== id;
  history[isNewEntry ? "pushState" : "replaceState"](
    { ...history.state, chatId: id },
    "",
    address === here ? undefined : address,
  );
}
