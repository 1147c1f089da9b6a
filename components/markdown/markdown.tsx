import "./markdown.css";
import { type ReactNode, useMemo, useState } from "react";
import { createBlockStream } from "./block-stream";
import { Blocks } from "./blocks";
import { DefinitionsContext } from "./inline";
import type { Definitions } from "./lex-inline";
import { withoutUndecidedLine } from "./open-syntax";

/** Draws untrusted Markdown at the inherited font size. As `text` grows, only its tail is worked on again. */
export function Markdown({ text, streaming = false }: { text: string; streaming?: boolean }): ReactNode {
  const [parse] = useState(createBlockStream);
  const shown = streaming ? withoutUndecidedLine(text) : text;
  const blocks = useMemo(() => parse(shown), [parse, shown]);
  // Through a string, so that the context changes only when a definition does.
  const pairs = JSON.stringify(
    blocks.flatMap((block) => (block.kind === "definition" ? [[block.label, block.href]] : [])),
  );
  const definitions = useMemo((): Definitions => JSON.parse(pairs), [pairs]);
  return (
    <div className="markdown">
      <DefinitionsContext value={definitions}>
        <Blocks blocks={blocks} open={streaming} />
      </DefinitionsContext>
    </div>
  );
}
