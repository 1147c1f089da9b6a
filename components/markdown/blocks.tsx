// biome-ignore-all lint/suspicious/noArrayIndexKey: text grows at its end, so a position is an identity.
import { memo, type ReactNode } from "react";
import { useText } from "@/lib/client/locale";
import { markdownText } from "@/lib/client/translations/markdown";
import { CodeBlock } from "./code-block";
import { FormulaView } from "./formula-view";
import { Inline } from "./inline";
import type { Block, Item } from "./lex-blocks";
import { LIMITS } from "./limits";
import { withoutTableHead } from "./open-syntax";
import { PlainText } from "./plain-text";
import { TableView } from "./table-view";

function Paragraph({ text, open }: { text: string; open: boolean }): ReactNode {
  if (text.length <= LIMITS.paragraphLength) {
    return (
      <p>
        <Inline text={text} open={open} />
      </p>
    );
  }
  const lines = text.split("\n");
  return (
    <p>
      {lines.map((line, index) => (
        <span key={index} className="markdown-line">
          <Inline text={line} open={open && index === lines.length - 1} />
        </span>
      ))}
    </p>
  );
}

const ItemView = memo(function ItemView({ item, open }: { item: Item; open: boolean }): ReactNode {
  const t = useText(markdownText);
  const isTask = item.checked !== undefined;
  return (
    <li className={isTask ? "markdown-task" : undefined}>
      {isTask && (
        <input type="checkbox" disabled checked={item.checked} aria-label={item.checked ? t.done : t.notDone} />
      )}
      <Blocks blocks={item.blocks} open={open} />
    </li>
  );
});

const BlockView = memo(function BlockView({ block, open }: { block: Block; open: boolean }): ReactNode {
  switch (block.kind) {
    case "paragraph":
      return <Paragraph text={open ? withoutTableHead(block.text) : block.text} open={open} />;
    case "heading":
      // One level for all, sized by depth: a model skips levels freely, and the page's outline must not.
      return block.text ? (
        <h2 data-depth={block.depth}>
          <Inline text={block.text} open={open} />
        </h2>
      ) : null;
    case "list": {
      const items = block.items.map((item, index) => (
        <ItemView key={index} item={item} open={open && index === block.items.length - 1} />
      ));
      if (block.start === undefined) return <ul>{items}</ul>;
      const digits = String(block.start + items.length - 1).length;
      return (
        <ol start={block.start} style={digits > 2 ? { paddingLeft: `${digits + 1.5}ch` } : undefined}>
          {items}
        </ol>
      );
    }
    case "quote":
      return (
        <blockquote>
          <Blocks blocks={block.blocks} open={open} />
        </blockquote>
      );
    case "math":
      if (block.closed) return <FormulaView {...block.formula} />;
      return <p className="markdown-tex">{open ? "…" : block.formula.raw}</p>;
    case "code":
      return <CodeBlock language={block.language} text={block.text} />;
    case "table":
      return <TableView table={block} open={open} />;
    case "plain":
      return <PlainText text={block.text} />;
    case "rule":
      return <hr />;
    case "definition":
      return null;
  }
});

/** With `open`, the last block is still growing. */
export function Blocks({ blocks, open }: { blocks: Block[]; open: boolean }): ReactNode {
  return blocks.map((block, index) => (
    <BlockView key={index} block={block} open={open && index === blocks.length - 1} />
  ));
}
