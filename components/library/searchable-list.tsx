import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { Input } from "@/components/ui/field";
import { useText } from "@/lib/client/locale";
import { libraryText } from "@/lib/client/translations/library";

const SEARCH_FROM = 9;
const PAGE_SIZE = 50;

interface SearchableListProps<T> {
  items: T[];
  textOf(item: T): string;
  /** Controls that act on all the matches. */
  toolbar?(matches: T[]): ReactNode;
  /** Draws one `li`, with its key. */
  children(item: T): ReactNode;
}

export function SearchableList<T>({ items, textOf, toolbar, children }: SearchableListProps<T>): ReactNode {
  const t = useText(libraryText);
  const [search, setSearch] = useState("");
  const [shown, setShown] = useState(PAGE_SIZE);
  const matches = items.filter((item) => textOf(item).toLowerCase().includes(search.trim().toLowerCase()));
  return (
    <div className="flex flex-col gap-3">
      {(items.length >= SEARCH_FROM || search) && (
        <Input
          type="search"
          aria-label={t.search}
          placeholder={t.search}
          value={search}
          onChange={({ target }) => setSearch(target.value)}
        />
      )}
      {matches.length === 0 ? (
        <p role="status" className="p-6 text-center text-muted">
          {t.noMatch}
        </p>
      ) : (
        <>
          {toolbar?.(matches)}
          <ul className="divide-y rounded-2xl border bg-raised">{matches.slice(0, shown).map(children)}</ul>
        </>
      )}
      {matches.length > shown && (
        <Button look="quiet" onClick={() => setShown(shown + PAGE_SIZE)}>
          {t.more(matches.length - shown)}
        </Button>
      )}
    </div>
  );
}
