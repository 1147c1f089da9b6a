import { CornerLeftUp } from "lucide-react";
import { createContext, type MouseEvent, type ReactNode, use } from "react";
import { useText } from "@/lib/client/locale";
import { markdownText } from "@/lib/client/translations/markdown";
import type { NoteNumber } from "./footnote-syntax";

export interface Footnotes {
  /** Begins the ids of one text's notes, so that two replies on a page do not share any. */
  prefix: string;
  known: ReadonlyMap<string, NoteNumber>;
}

export const FootnotesContext = createContext<Footnotes>({ prefix: "", known: new Map() });

/** For each note, the mention from which the reader came. */
const cameFrom = new Map<string, WeakRef<HTMLElement>>();

/** Goes there as a link would, but leaves the address and the history alone. */
function jump(event: MouseEvent, target: HTMLElement | null | undefined): void {
  event.preventDefault();
  for (let fold = target?.closest("details"); fold; fold = fold.parentElement?.closest("details")) fold.open = true;
  target?.focus({ preventScroll: true });
  target?.scrollIntoView({ block: "nearest" });
}

/** Without a note to go with it, it stays as written: `[^abc]` may be a regular expression. */
export function FootnoteMention({ label, raw }: { label: string; raw: string }): ReactNode {
  const t = useText(markdownText);
  const { prefix, known } = use(FootnotesContext);
  const number = known.get(label)?.number;
  if (number === undefined) return raw;
  const id = `${prefix}${number}`;
  const follow = (event: MouseEvent<HTMLElement>): void => {
    cameFrom.set(id, new WeakRef(event.currentTarget));
    jump(event, document.getElementById(id));
  };
  return (
    <sup className="markdown-mention">
      <a href={`#${id}`} role="doc-noteref" aria-label={t.footnote(number)} onClick={follow}>
        {number}
      </a>
    </sup>
  );
}

export function BackToMention({ id, number }: { id: string; number: number }): ReactNode {
  const t = useText(markdownText);
  const follow = (event: MouseEvent): void =>
    jump(event, cameFrom.get(id)?.deref() ?? document.querySelector<HTMLElement>(`a[href="#${CSS.escape(id)}"]`));
  return (
    <a href={`#${id}-back`} role="doc-backlink" onClick={follow}>
      <CornerLeftUp role="img" aria-label={t.backFrom(number)} size="1em" />
    </a>
  );
}
