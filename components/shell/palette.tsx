import { Search, X } from "lucide-react";
import { type KeyboardEvent, type ReactNode, useEffect, useId, useState } from "react";
import { IconButton } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { useImeGuard } from "@/components/ui/use-ime-guard";
import { useText } from "@/lib/client/locale";
import { toastError } from "@/lib/client/toasts";
import { commonText } from "@/lib/client/translations/common";
import { paletteText } from "@/lib/client/translations/palette";
import { shellText } from "@/lib/client/translations/shell";
import { type Entry, useEntries } from "./palette-entries";

const MAX_SHOWN = 40;

/** Those that hold every word, with matches in what is shown first. */
function matching(entries: Entry[], query: string): Entry[] {
  const wanted = query.toLowerCase().split(/\s+/);
  const holds = (text: string): boolean => wanted.every((word) => text.toLowerCase().includes(word));
  return entries
    .filter(({ label, words = "" }) => holds(`${label} ${words}`))
    .sort((a, b) => Number(holds(b.label)) - Number(holds(a.label)))
    .slice(0, MAX_SHOWN);
}

interface PaletteProps {
  query: string;
  onQuery(query: string): void;
  onClose(): void;
}

export function Palette({ query, onQuery, onClose }: PaletteProps): ReactNode {
  const t = useText(paletteText);
  const common = useText(commonText);
  const title = useText(shellText).palette;
  const ime = useImeGuard();
  const listId = useId();
  const [active, setActive] = useState(0);
  const entries = matching(useEntries(), query);
  useEffect(() => {
    document.getElementById(listId + active)?.scrollIntoView({ block: "nearest" });
  }, [listId, active]);

  const choose = (entry: Entry | undefined): void => {
    if (!entry) return;
    onClose();
    Promise.resolve(entry.run()).catch(toastError);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const step = { ArrowDown: 1, ArrowUp: -1, Enter: 0 }[event.key];
    if (step === undefined || ime.isComposing(event)) return;
    event.preventDefault();
    if (step) setActive((active + step + entries.length) % entries.length || 0);
    else choose(entries[active]);
  };

  return (
    <Dialog bare shape="top" title={title} onClose={onClose}>
      <div data-palette className="flex shrink-0 items-center gap-2.5 border-b pr-1.5 pl-4">
        <Search aria-hidden size={16} className="shrink-0 text-muted" />
        <input
          data-autofocus
          role="combobox"
          aria-label={t.find}
          aria-expanded={entries.length > 0}
          aria-controls={listId}
          aria-activedescendant={entries[active] && listId + active}
          placeholder={t.find}
          value={query}
          onChange={(event) => {
            onQuery(event.target.value);
            setActive(0);
          }}
          onKeyDown={onKeyDown}
          {...ime.watch}
          className="h-12 min-w-0 flex-1 pointer-coarse:text-base text-[15px] outline-none"
        />
        <IconButton icon={X} label={common.close} onClick={onClose} />
      </div>
      <div
        id={listId}
        role="listbox"
        aria-label={title}
        className="max-h-96 scroll-py-1.5 overflow-y-auto p-1.5 empty:hidden"
      >
        {entries.map((entry, index) => (
          <button
            key={index}
            id={listId + index}
            type="button"
            role="option"
            tabIndex={-1}
            aria-selected={index === active}
            onPointerMove={() => setActive(index)}
            onClick={() => choose(entry)}
            className="flex h-9 pointer-coarse:h-11 w-full items-center gap-2.5 rounded-lg px-2.5 text-left aria-selected:bg-hover"
          >
            <entry.icon aria-hidden size={16} className="shrink-0 text-muted" />
            <span className="flex-1 truncate">{entry.label}</span>
            <span className="shrink-0 text-muted text-xs">{t[entry.kind]}</span>
          </button>
        ))}
      </div>
      {entries.length === 0 && (
        <p role="status" className="p-8 text-center text-muted">
          {common.noMatch}
        </p>
      )}
    </Dialog>
  );
}
