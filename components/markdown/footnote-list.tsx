// biome-ignore-all lint/suspicious/noArrayIndexKey: text grows at its end, so a position is an identity.
import { type ReactNode, use } from "react";
import { useText } from "@/lib/client/locale";
import { markdownText } from "@/lib/client/translations/markdown";
import type { Block, NoteBlock } from "./block-types";
import { Blocks } from "./blocks";
import { directionOf } from "./direction";
import { BackToMention, FootnotesContext } from "./footnote-links";

interface FootnoteListProps {
  notes: NoteBlock[];
  /** The text's last block, while it is still growing. */
  growing?: Block;
}

/** Every note, also one that nothing mentions, or that repeats a label. */
export function FootnoteList({ notes, growing }: FootnoteListProps): ReactNode {
  const t = useText(markdownText);
  const { prefix, known } = use(FootnotesContext);
  const sorted = notes
    .map((note, place) => ({ note, place, number: known.get(note.label)?.number ?? 0 }))
    .sort((a, b) => a.number - b.number);
  return (
    <ol className="markdown-notes" aria-label={t.footnotes} dir={directionOf(notes[0]?.blocks[0])}>
      {sorted.map(({ note, place, number }, index) => {
        const id = sorted[index - 1]?.number === number ? undefined : `${prefix}${number}`;
        return (
          <li
            key={place}
            id={id}
            value={number}
            tabIndex={-1}
            title={note.label === String(number) ? undefined : note.label}
          >
            <Blocks blocks={note.blocks} open={note === growing} />
            {id && known.get(note.label)?.isMentioned && <BackToMention id={id} number={number} />}
          </li>
        );
      })}
    </ol>
  );
}
