// biome-ignore-all lint/suspicious/noArrayIndexKey: text grows at its end, so a position is an identity.
import { memo, type ReactNode } from "react";
import { useText } from "@/lib/client/locale";
import { markdownText } from "@/lib/client/translations/markdown";
import type { TableBlock } from "./block-types";
import { columnWidths } from "./column-widths";
import { Inline } from "./inline";
import { scrollable } from "./scrollable";

const GROUP_ROWS = 20;
/** Up to here the browser sizes the columns. */
const LONG_ROWS = 60;

interface RowProps {
  cells: string[];
  align: TableBlock["align"];
  /** For the first row of a group in a long table, which sizes the group's columns. */
  widths?: number[];
  head?: boolean;
  open?: boolean;
}

const Row = memo(function Row({ cells, align, widths, head, open }: RowProps): ReactNode {
  return (
    <tr>
      {(widths ?? cells).map((_, column) => {
        const text = cells[column] ?? "";
        const Cell = head && text ? "th" : "td";
        return (
          <Cell key={column} data-align={align[column]} style={widths && { width: `${widths[column]}em` }}>
            <Inline text={text} open={open && column === cells.length - 1} inCell />
          </Cell>
        );
      })}
    </tr>
  );
});

type GroupProps = Pick<RowProps, "align" | "widths" | "open"> & { rows: string[][] };

const isSameList = (a: unknown[] = [], b: unknown[] = []): boolean =>
  a.length === b.length && a.every((item, index) => item === b[index]);

const Group = memo(
  function Group({ rows, align, widths, open }: GroupProps): ReactNode {
    return (
      <tbody>
        {rows.map((cells, index) => (
          <Row
            key={index}
            cells={cells}
            align={align}
            widths={index === 0 ? widths : undefined}
            open={open && index === rows.length - 1}
          />
        ))}
      </tbody>
    );
  },
  (a, b) => a.open === b.open && a.align === b.align && isSameList(a.rows, b.rows) && isSameList(a.widths, b.widths),
);

export function TableView({ table, open, dir }: { table: TableBlock; open: boolean; dir?: "rtl" }): ReactNode {
  const t = useText(markdownText);
  const { header, rows, align } = table;
  const widths = rows.length > LONG_ROWS ? columnWidths(table) : undefined;
  const groups = Math.ceil(rows.length / GROUP_ROWS);
  return (
    <div dir={dir} className="markdown-table" {...scrollable(t.table)}>
      <table className={widths && "markdown-long"}>
        <thead>
          <Row cells={header} align={align} widths={widths} head />
        </thead>
        {Array.from({ length: groups }, (_, index) => (
          <Group
            key={index}
            rows={rows.slice(index * GROUP_ROWS, (index + 1) * GROUP_ROWS)}
            align={align}
            widths={widths}
            open={open && index === groups - 1}
          />
        ))}
      </table>
    </div>
  );
}
