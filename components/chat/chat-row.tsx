import { Download, Pencil, Pin, PinOff, Trash2 } from "lucide-react";
import { memo, type ReactNode, useMemo, useRef, useState } from "react";
import { Input } from "@/components/ui/field";
import { Menu, type MenuItem } from "@/components/ui/menu";
import { useImeGuard } from "@/components/ui/use-ime-guard";
import { bestMatch, placesOf, type Searchable } from "@/lib/chat/search";
import type { Chat } from "@/lib/chat/types";
import { deleteChat, restoreChat } from "@/lib/client/chat/deleted";
import type { Found } from "@/lib/client/chat/found";
import { updateChat } from "@/lib/client/chat/store";
import { exportJson, exportMarkdown } from "@/lib/client/chat/transfer";
import { useText } from "@/lib/client/locale";
import { toast } from "@/lib/client/toasts";
import { chatText } from "@/lib/client/translations/chat";
import { chatListText } from "@/lib/client/translations/chat-list";
import { commonText } from "@/lib/client/translations/common";
import { saveHtml, togglePin } from "./chat-actions";

function TitleField({ chat, onDone }: { chat: Chat; onDone(): void }): ReactNode {
  const t = useText(chatText);
  const ime = useImeGuard();
  return (
    <Input
      autoFocus
      dir="auto"
      aria-label={t.title}
      className="h-8! w-full"
      maxLength={200}
      defaultValue={chat.title}
      onFocus={(event) => event.target.select()}
      onBlur={({ target }) => {
        updateChat(chat.id, { title: target.value.trim() || chat.title });
        onDone();
      }}
      {...ime.watch}
      onKeyDown={(event) => {
        if (ime.isComposing(event) || (event.key !== "Enter" && event.key !== "Escape")) return;
        event.preventDefault();
        if (event.key === "Escape") event.currentTarget.value = chat.title;
        event.currentTarget.blur();
      }}
    />
  );
}

function Marked({ text, words }: { text: string; words: RegExp[] }): ReactNode {
  const places = placesOf(words, text);
  return [
    ...places.flatMap(([start, end], at) => [
      text.slice(places[at - 1]?.[1] ?? 0, start),
      <b key={start} className="font-semibold text-ink">
        {text.slice(start, end)}
      </b>,
    ]),
    text.slice(places.at(-1)?.[1] ?? 0),
  ];
}

interface ChatRowProps {
  chat: Chat;
  current: boolean;
  /** During a search: its words, and the chat's text. */
  words?: RegExp[];
  text?: Searchable;
  onOpen(id: string, found?: Found): void;
}

export const ChatRow = memo(function ChatRow({ chat, current, words, text, onOpen }: ChatRowProps): ReactNode {
  const t = useText(chatListText);
  const common = useText(commonText);
  const [renaming, setRenaming] = useState(false);
  const { you, assistant } = useText(chatText);
  const match = useMemo(() => words && text && bestMatch(words, text), [words, text]);
  const title = useRef<HTMLButtonElement>(null);
  // The field goes, or the row moves, and the focus would fall to the page.
  const keepFocus = (): void =>
    void requestAnimationFrame(() => document.activeElement === document.body && title.current?.focus());
  if (renaming) return <TitleField chat={chat} onDone={() => [setRenaming(false), keepFocus()]} />;
  const names = { user: you, assistant };
  const remove = async (): Promise<void> => {
    await deleteChat(chat);
    toast(t.deleted, () => restoreChat(chat.id));
  };
  const actions: MenuItem[] = [
    { label: common.rename, icon: Pencil, run: () => setRenaming(true) },
    {
      label: chat.pinned ? t.unpin : t.pin,
      icon: chat.pinned ? PinOff : Pin,
      run: () => [togglePin(chat), keepFocus()],
    },
    { label: t.exportMarkdown, icon: Download, run: () => exportMarkdown(chat, names) },
    { label: t.exportJson, icon: Download, run: () => exportJson(chat) },
    { label: t.saveHtml, icon: Download, run: () => saveHtml(chat) },
    { label: common.delete, icon: Trash2, danger: true, run: remove },
  ];
  return (
    <div className={`group flex items-center rounded-lg pr-0.5 hover:bg-hover ${current ? "bg-hover" : ""}`}>
      <button
        ref={title}
        type="button"
        aria-current={current}
        onClick={() => onOpen(chat.id, words && match && { chatId: chat.id, messageId: match.id, words })}
        className="min-w-0 flex-1 rounded-lg pointer-coarse:py-2.5 py-1.5 pl-2.5 text-left -outline-offset-2"
      >
        <span dir="auto" className="block truncate">
          {chat.title}
        </span>
        {words && match && match.excerpt !== chat.title && (
          <span className="block truncate text-muted text-xs">
            <Marked text={match.excerpt} words={words} />
          </span>
        )}
      </button>
      <Menu
        label={t.actionsFor(chat.title)}
        items={actions}
        className={
          current ? "" : "pointer-fine:not-group-focus-within:not-group-hover:not-aria-expanded:text-transparent"
        }
      />
    </div>
  );
});
