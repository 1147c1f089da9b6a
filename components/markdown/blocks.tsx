// biome-ignore-all lint/suspicious/noArrayIndexKey: text grows at its end, so a position is an identity.

import { memo, type ReactNode } from "react";
import { useText } from "@/lib/client/locale";
import { markdownText } from "@/lib/client/translations/markdown";
import type { Block, Item } from "./block-types";
import { directionOf } from "./direction";
import { FencedBlock } from "./fenced-block";
import { type Fold, fold, type Part } from "./fold";
import { FormulaView } from "./formula-view";
import { Inline } from "./inline";
import { LIMITS } from "./limits";
import { withoutTableHead } from "./open-syntax";
import { PlainText } from "./plain-text";
import { TableView } from "./table-view";

function Paragraph({ text, open, dir }: { text: string; open: boolean; dir?: "rtl" }): ReactNode {
  if (text.length <= LIMITS.paragraphLength) {
    return (
      <p dir={dir}>
        <Inline text={text} open={open} />
      </p>
    );
  }
  const lines = text.split("\n");
  return (
    <p dir={dir}>
      {lines.map((line, index) => (
        <span key={index} className="markdown-line">
          <Inline text={line} open={open && index === lines.length - 1} />
        </span>
      ))}
    </p>
  );
}

const ItemView = memo(function ItemView({
  item,
  open,
  value,
}: {
  item: Item;
  open: boolean;
  value?: number;
}): ReactNode {
  const t = useText(markdownText);
  const isTask = item.checked !== undefined;
  return (
    <li value={value} className={isTask ? "markdown-task" : undefined}>
      {isTask && (
        <input type="checkbox" disabled checked={item.checked} aria-label={item.checked ? t.done : t.notDone} />
      )}
      <Blocks blocks={item.blocks} open={open} />
    </li>
  );
});

const BlockView = memo(function BlockView({ block, open }: { block: Block; open: boolean }): ReactNode {
  const dir = directionOf(block);
  switch (block.kind) {
    case "paragraph":
      return <Paragraph text={open ? withoutTableHead(block.text) : block.text} open={open} dir={dir} />;
    case "heading":
      // One level for all, sized by depth: a model skips levels freely, and the page's outline must not.
      return block.text ? (
        <h2 dir={dir} data-depth={block.depth}>
          <Inline text={block.text} open={open} />
        </h2>
      ) : null;
    case "list": {
      // "1. 1. 1." asks to be counted. Any other numbers are meant, as in a countdown.
      const keepsNumbers = block.start !== undefined && block.items.some(({ number }) => number !== block.start);
      const items = block.items.map((item, index) => (
        <ItemView
          key={index}
          item={item}
          value={keepsNumbers ? item.number : undefined}
          open={open && index === block.items.length - 1}
        />
      ));
      if (block.start === undefined) return <ul dir={dir}>{items}</ul>;
      const digits = String(block.start + items.length - 1).length;
      return (
        <ol dir={dir} start={block.start} style={digits > 2 ? { paddingInlineStart: `${digits + 1.5}ch` } : undefined}>
          {items}
        </ol>
      );
    }
    case "quote":
      return (
        <blockquote dir={dir}>
          <Blocks blocks={block.blocks} open={open} />
        </blockquote>
      );
    case "math":
      if (block.closed) return <FormulaView {...block.formula} />;
      return <p className="markdown-tex">{open ? "…" : block.formula.raw}</p>;
    case "code":
      return <FencedBlock info={block.info} text={block.text} open={open} />;
    case "table":
      return <TableView table={block} open={open} dir={dir} />;
    case "plain":
      return <PlainText text={block.text} />;
    case "rule":
      return <hr />;
    case "definition":
      // Models list their sources this way. The backslash keeps the label from linking to itself.
      return <Paragraph text={`\\${block.text}`} open={false} />;
    case "details":
    case "detailsEnd":
      return <Paragraph text={block.text} open={false} />;
    case "note":
      // The notes are drawn together, below the text.
      return null;
  }
});

function FoldView({ fold: { head, parts, closed }, open }: { fold: Fold; open: boolean }): ReactNode {
  const t = useText(markdownText);
  const isGrowing = open && !closed;
  const isTitleGrowing = isGrowing && parts.length === 0;
  return (
    <details className="markdown-details" open={head.unfolded} data-growing={isGrowing || undefined}>
      <summary dir="auto">
        {head.title ? <Inline text={head.title} open={isTitleGrowing} /> : !isTitleGrowing && t.details}
      </summary>
      <div>{drawParts(parts, isGrowing)}</div>
    </details>
  );
}

function drawParts(parts: Part[], open: boolean): ReactNode {
  return parts.map((part, index) => {
    const isOpen = open && index === parts.length - 1;
    if (part.kind === "fold") return <FoldView key={index} fold={part} open={isOpen} />;
    return <BlockView key={index} block={part} open={isOpen} />;
  });
}

/** With `open`, the last block is still growing. */
export function Blocks({ blocks, open }: { blocks: Block[]; open: boolean }): ReactNode {
  return drawParts(fold(blocks), open);
}
