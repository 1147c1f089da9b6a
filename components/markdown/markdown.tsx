import "./markdown.css";
import "./extras.css";
import { type ReactNode, useId, useMemo, useState } from "react";
import { createBlockStream } from "./block-stream";
import type { NoteBlock } from "./block-types";
import { Blocks } from "./blocks";
import { FencesContext } from "./fences-context";
import { type Footnotes, FootnotesContext } from "./footnote-links";
import { FootnoteList } from "./footnote-list";
import { numberNotes } from "./footnote-syntax";
import { DefinitionsContext } from "./inline";
import type { Definitions } from "./lex-inline";
import { LIMITS } from "./limits";
import { withoutUndecidedLine } from "./open-syntax";

function useFootnotes(text: string, notes: NoteBlock[], streaming: boolean): Footnotes {
  const id = useId();
  const labels = notes.map(({ label }) => label);
  const numbers = JSON.stringify(
    text.includes("[^") ? numberNotes(text.slice(0, LIMITS.textLength), labels, streaming) : [],
  );
  return useMemo(() => ({ prefix: `note${id}`, known: new Map(JSON.parse(numbers)) }), [id, numbers]);
}

interface MarkdownProps {
  text: string;
  streaming?: boolean;
  /** A diagram stays code, as in a question. */
  asCode?: boolean;
}

const AS_CODE = { asCode: true };

/** Draws untrusted Markdown at the inherited font size. As `text` grows, only its tail is worked on again. */
export function Markdown({ text, streaming = false, asCode }: MarkdownProps): ReactNode {
  const [parse] = useState(createBlockStream);
  const shown = streaming ? withoutUndecidedLine(text) : text;
  const blocks = useMemo(() => parse(shown), [parse, shown]);
  // Through a string, so that the context changes only when a definition does.
  const pairs = JSON.stringify(
    blocks.flatMap((block) => (block.kind === "definition" ? [[block.label, block.href]] : [])),
  );
  const definitions = useMemo((): Definitions => JSON.parse(pairs), [pairs]);
  const notes = blocks.filter((block) => block.kind === "note");
  const footnotes = useFootnotes(shown, notes, streaming);
  const body = <Blocks blocks={blocks} open={streaming} />;
  return (
    <div className="markdown">
      <DefinitionsContext value={definitions}>
        <FootnotesContext value={footnotes}>
          {asCode ? <FencesContext value={AS_CODE}>{body}</FencesContext> : body}
          {notes.length > 0 && <FootnoteList notes={notes} growing={streaming ? blocks.at(-1) : undefined} />}
        </FootnotesContext>
      </DefinitionsContext>
    </div>
  );
}
