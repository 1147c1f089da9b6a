import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { Download, Plus, Upload } from "lucide-react";
import { type ReactNode, useCallback, useState } from "react";
import { Button } from "@/components/ui/button";
import { Input } from "@/components/ui/field";
import { FileButton } from "@/components/ui/file-button";
import { searchChats } from "@/lib/client/chat/search";
import { isListed, newChat, openChat, useChats } from "@/lib/client/chat/store";
import { exportJson, importChats } from "@/lib/client/chat/transfer";
import { useText } from "@/lib/client/locale";
import { toast, toastError } from "@/lib/client/toasts";
import { chatText } from "@/lib/client/translations/chat";
import { useDebounced } from "@/lib/client/use-debounced";
import { ChatRow } from "./chat-row";
import { DeletedChats } from "./deleted-chats";

const PAGE_SIZE = 50;
const DAY_MS = 86_400_000;

function periodOf(time: number): "today" | "thisWeek" | "older" {
  const midnight = new Date().setHours(0, 0, 0, 0);
  if (time >= midnight) return "today";
  return time >= midnight - 7 * DAY_MS ? "thisWeek" : "older";
}

/** `onLeave` is called once a chat has been chosen, so that a sheet can close. */
export function ChatList({ onLeave }: { onLeave?(): void }): ReactNode {
  const t = useText(chatText);
  const chats = useChats((state) => state.chats);
  const currentId = useChats((state) => state.currentId);
  const [query, setQuery] = useState("");
  const [limit, setLimit] = useState(PAGE_SIZE);
  const wanted = useDebounced(query.trim(), 150);
  const search = useQuery({
    queryKey: ["chat-search", wanted],
    queryFn: () => searchChats(wanted),
    enabled: wanted !== "",
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  const matches = wanted ? search.data : undefined;
  const all = Object.values(chats).filter(isListed);
  const listed = all.filter(({ id }) => !matches || matches.has(id)).sort((a, b) => b.updatedAt - a.updatedAt);

  const open = useCallback((id: string) => openChat(id).then(onLeave), [onLeave]);
  const start = (): void => {
    newChat();
    onLeave?.();
  };
  const importFiles = async (files: File[]): Promise<void> => {
    for (const file of files) toast(t.imported(await importChats(file)));
  };

  return (
    <nav aria-label={t.chats} className="flex min-h-0 flex-1 flex-col">
      <div className="flex flex-col gap-2 p-2">
        <Button icon={Plus} onClick={start}>
          {t.newChat}
        </Button>
        {all.length > 0 && (
          <Input
            type="search"
            aria-label={t.search}
            placeholder={t.search}
            value={query}
            onChange={(event) => setQuery(event.target.value)}
          />
        )}
      </div>
      <div className="min-h-0 flex-1 overflow-y-auto px-2 pb-2 [contain:strict]">
        {listed.length === 0 && (
          <p className="px-2 py-3 text-muted text-xs leading-relaxed">{matches ? t.noMatch : t.noChats}</p>
        )}
        <ul>
          {listed.slice(0, limit).map((chat, index) => {
            const period = periodOf(chat.updatedAt);
            const previous = listed[index - 1];
            return (
              <li key={chat.id}>
                {(!previous || periodOf(previous.updatedAt) !== period) && (
                  <p className="px-2.5 pt-3 pb-1 font-medium text-muted text-xs">{t[period]}</p>
                )}
                <ChatRow chat={chat} current={chat.id === currentId} excerpt={matches?.get(chat.id)} onOpen={open} />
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
      <DeletedChats onRestored={onLeave} />
      <div className="flex gap-1 border-t p-2">
        <FileButton
          small
          look="quiet"
          icon={Upload}
          multiple
          accept=".json"
          onFiles={(files) => importFiles(files).catch(toastError)}
        >
          {t.importChats}
        </FileButton>
        <Button
          small
          look="quiet"
          icon={Download}
          disabled={all.length === 0}
          onClick={() => exportJson().catch(toastError)}
        >
          {t.exportAll}
        </Button>
      </div>
    </nav>
  );
}
