import { Download, Search } from "lucide-react";
import { usePathname } from "next/navigation";
import { type ReactNode, useCallback, useDeferredValue, useEffect, useState } from "react";
import { create } from "zustand";
import { Button, IconButton } from "@/components/ui/button";
import type { Chat } from "@/lib/chat/types";
import { isChatPath } from "@/lib/client/chat/address";
import { type Found, openAt, useFound } from "@/lib/client/chat/found";
import { useSearch } from "@/lib/client/chat/search";
import { isListed, loadChats, openChat, useChats } from "@/lib/client/chat/store";
import { exportJson } from "@/lib/client/chat/transfer";
import { useText } from "@/lib/client/locale";
import { toastError } from "@/lib/client/toasts";
import { chatText } from "@/lib/client/translations/chat";
import { chatListText } from "@/lib/client/translations/chat-list";
import { ChatRow } from "./chat-row";
import { DeletedChats } from "./deleted-chats";
import { ImportButton } from "./import-button";

/** Outside the list, which on a phone closes with each result that is opened. */
const useTyped = create(() => "");

const PAGE_SIZE = 50;
const DAY_MS = 86_400_000;

function groupOf({ pinned, updatedAt: time }: Chat): "pinned" | "today" | "thisWeek" | "older" {
  if (pinned) return "pinned";
  const midnight = new Date().setHours(0, 0, 0, 0);
  if (time >= midnight) return "today";
  return time >= midnight - 7 * DAY_MS ? "thisWeek" : "older";
}

/** `onChosen` is called once a chat has been opened, to bring it into view. */
export function ChatList({ onChosen }: { onChosen(): void }): ReactNode {
  const { chats: title } = useText(chatText);
  const t = useText(chatListText);
  const chats = useChats((state) => state.chats);
  const currentId = useChats((state) => state.currentId);
  const isInView = isChatPath(usePathname());
  useEffect(() => void loadChats(), []);
  const query = useTyped();
  const [limit, setLimit] = useState(PAGE_SIZE);
  const [isSearching, setSearching] = useState(false);
  const results = useSearch(useDeferredValue(query.trim()), isSearching);
  const all = Object.values(chats).filter(isListed);
  const listed = all
    .filter(({ id }) => !results || results.found.has(id))
    .sort((a, b) => Number(b.pinned ?? false) - Number(a.pinned ?? false) || b.updatedAt - a.updatedAt);

  const open = useCallback(
    (id: string, found?: Found) => {
      useFound.setState({ found: undefined });
      return (found ? openAt(found) : openChat(id)).then(onChosen);
    },
    [onChosen],
  );
  if (currentId === null) return null;

  return (
    <nav aria-label={title} className="flex min-h-0 flex-1 flex-col">
      <div className="flex items-center px-2">
        <label className="relative mr-1 flex min-w-0 flex-1 items-center text-muted">
          <Search aria-hidden size={16} className="pointer-events-none absolute left-2.5" />
          <input
            type="search"
            aria-label={t.search}
            placeholder={t.search}
            value={query}
            onChange={(event) => useTyped.setState(event.target.value, true)}
            onFocus={() => setSearching(true)}
            onBlur={() => setSearching(false)}
            className="h-8 pointer-coarse:h-10 w-full rounded-lg pr-1 pl-9 pointer-coarse:text-base text-ink -outline-offset-1 hover:bg-hover focus:bg-raised"
          />
        </label>
        <ImportButton onImported={onChosen} />
        <IconButton
          small
          icon={Download}
          label={t.exportAll}
          disabled={all.length === 0}
          onClick={() => exportJson().catch(toastError)}
        />
      </div>
      <div className="min-h-0 flex-1 overflow-y-auto px-2 pb-2 [contain:strict]">
        <p role={results && "status"} className="px-2.5 pt-3 text-muted text-xs leading-relaxed empty:hidden">
          {results
            ? results.isPartial
              ? t.searching
              : listed.length > 0
                ? t.matches(listed.length)
                : t.noMatch
            : listed.length === 0 && t.noChats}
        </p>
        <ul>
          {listed.slice(0, limit).map((chat, index) => {
            const group = groupOf(chat);
            const previous = listed[index - 1];
            return (
              <li key={chat.id}>
                {(!previous || groupOf(previous) !== group) && (
                  <p className="px-2.5 pt-3 pb-1 font-medium text-muted text-xs">{t[group]}</p>
                )}
                <ChatRow
                  chat={chat}
                  current={isInView && chat.id === currentId}
                  words={results?.words}
                  text={results?.found.get(chat.id)}
                  onOpen={open}
                />
              </li>
            );
          })}
        </ul>
        {listed.length > limit && (
          <Button small look="quiet" className="w-full" onClick={() => setLimit(limit + PAGE_SIZE)}>
            {t.showMore}
          </Button>
        )}
      </div>
      <DeletedChats onRestored={onChosen} />
    </nav>
  );
}
