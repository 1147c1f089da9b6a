import { type KeyboardEvent, type ReactNode, useEffect, useId, useState } from "react";
import { Dialog } from "@/components/ui/dialog";
import { Input } from "@/components/ui/field";
import { useImeGuard } from "@/components/ui/use-ime-guard";
import { useRole } from "@/lib/client/actor";
import { isListed, loadChats, newChat, openChat, updateChat, useChats } from "@/lib/client/chat/store";
import { showPanel } from "@/lib/client/inspector/panel";
import { useText } from "@/lib/client/locale";
import { useGo } from "@/lib/client/navigation";
import { usePersonas } from "@/lib/client/queries/personas";
import { chatText } from "@/lib/client/translations/chat";
import { paletteText } from "@/lib/client/translations/palette";
import { shellText } from "@/lib/client/translations/shell";
import { pagesFor } from "./pages";

const MAX_SHOWN = 30;

interface Entry {
  kind: "action" | "page" | "persona" | "chat";
  label: string;
  run(): unknown;
}

interface PaletteProps {
  onLanguage(): void;
  onTheme(): void;
  onShortcuts(): void;
  onClose(): void;
}

function useEntries({ onLanguage, onTheme, onShortcuts }: PaletteProps): Entry[] {
  const t = useText(paletteText);
  const shell = useText(shellText);
  const { editPersona } = useText(chatText);
  const go = useGo();
  const personas = usePersonas().data ?? [];
  const chats = Object.values(useChats((state) => state.chats))
    .filter(isListed)
    .sort((a, b) => b.updatedAt - a.updatedAt);
  useEffect(() => void loadChats(), []);
  const inChat = (work: () => unknown) => async (): Promise<void> => {
    await loadChats();
    await work();
    go("/");
  };
  const chatWith = (personaId: string): void => {
    newChat();
    updateChat(useChats.getState().currentId ?? "", { personaId });
  };
  return [
    { kind: "action", label: t.newChat, run: inChat(() => newChat()) },
    { kind: "action", label: editPersona, run: inChat(() => showPanel("persona")) },
    { kind: "action", label: t.inspect, run: inChat(() => showPanel("request")) },
    ...pagesFor(useRole() ?? "student").map(
      ({ href, name }): Entry => ({ kind: "page", label: shell[name], run: () => go(href) }),
    ),
    { kind: "page", label: t.workbench, run: () => go("/workbench") },
    { kind: "action", label: shell.otherLanguage, run: onLanguage },
    { kind: "action", label: t.nextTheme, run: onTheme },
    { kind: "action", label: t.shortcuts, run: onShortcuts },
    ...personas.map(({ id, name }): Entry => ({ kind: "persona", label: name, run: inChat(() => chatWith(id)) })),
    ...chats.map(({ id, title }): Entry => ({ kind: "chat", label: title, run: inChat(() => openChat(id)) })),
  ];
}

export function Palette(props: PaletteProps): ReactNode {
  const t = useText(paletteText);
  const title = useText(shellText).palette;
  const ime = useImeGuard();
  const listId = useId();
  const [query, setQuery] = useState("");
  const [active, setActive] = useState(0);
  const words = query.toLowerCase().split(/\s+/);
  const entries = useEntries(props)
    .filter(({ label }) => words.every((word) => label.toLowerCase().includes(word)))
    .slice(0, MAX_SHOWN);
  useEffect(() => {
    document.getElementById(listId + active)?.scrollIntoView({ block: "nearest" });
  }, [listId, active]);

  const choose = (entry: Entry | undefined): void => {
    if (entry) props.onClose();
    entry?.run();
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const step = { ArrowDown: 1, ArrowUp: -1, Enter: 0 }[event.key];
    if (step === undefined || ime.isComposing(event)) return;
    event.preventDefault();
    if (step) setActive((active + step + entries.length) % entries.length || 0);
    else choose(entries[active]);
  };

  return (
    <Dialog title={title} onClose={props.onClose}>
      <Input
        data-autofocus
        role="combobox"
        aria-label={t.find}
        aria-expanded={entries.length > 0}
        aria-controls={listId}
        aria-activedescendant={entries[active] && listId + active}
        placeholder={t.find}
        value={query}
        onChange={(event) => {
          setQuery(event.target.value);
          setActive(0);
        }}
        onKeyDown={onKeyDown}
        {...ime.watch}
      />
      <div id={listId} role="listbox" aria-label={title} className="-mx-1 h-80 overflow-y-auto">
        {entries.map((entry, index) => (
          <button
            key={index}
            id={listId + index}
            type="button"
            role="option"
            tabIndex={-1}
            aria-selected={index === active}
            onClick={() => choose(entry)}
            className="flex w-full items-baseline justify-between gap-3 rounded-lg px-3 py-2 text-left hover:bg-hover aria-selected:bg-hover"
          >
            <span className="truncate">{entry.label}</span>
            <span className="shrink-0 text-muted text-xs">{t[entry.kind]}</span>
          </button>
        ))}
      </div>
      {entries.length === 0 && (
        <p role="status" className="absolute inset-x-0 top-1/2 text-center text-muted">
          {t.nothing}
        </p>
      )}
    </Dialog>
  );
}
