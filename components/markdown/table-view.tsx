// biome-ignore-all lint/suspicious/noArrayIndexKey: text grows at its end, so a position is an identity.
import { memo, type ReactNode } from "react";
import { useText } from "@/lib/client/locale";
import { markdownText } from "@/lib/client/translations/markdown";
import { Inline } from "./inline";
import type { TableBlock } from "./lex-blocks";
import { scrollable } from "./scrollable";

interface RowProps {
  cells: string[];
  align: TableBlock["align"];
  head?: boolean;
  open?: boolean;
}

const Row = memo(function Row({ cells, align, head, open }: RowProps): ReactNode {
  return (
    <tr>
      {cells.map((text, column) => {
        const Cell = head && text ? "th" : "td";
        return (
          <Cell key={column} data-align={align[column]}>
            <Inline text={text} open={open && column === cells.length - 1} inCell />
          </Cell>
        );
      })}
    </tr>
  );
});

export function TableView({ table, open, dir }: { table: TableBlock; open: boolean; dir?: "rtl" }): ReactNode {
  const t = useText(markdownText);
  return (
    <div dir={dir} className="markdown-table" {...scrollable(t.table)}>
      <table>
        <thead>
          <Row cells={table.header} align={table.align} head />
        </thead>
        <tbody>
          {table.rows.map((cells, index) => (
            <Row key={index} cells={cells} align={table.align} open={open && index === table.rows.length - 1} />
          ))}
        </tbody>
      </table>
    </div>
  );
}
