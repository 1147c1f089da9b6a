import { type ReactNode, useState } from "react";

interface DataTableProps {
  label: string;
  head: readonly ReactNode[];
  /** The first cell names its row. */
  rows: readonly (readonly ReactNode[])[];
  /** Hidden behind its label, as the table form of a chart is. */
  folded?: boolean;
}

export function DataTable({ label, head, rows, folded }: DataTableProps): ReactNode {
  const [open, setOpen] = useState(!folded);
  const table = open && (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must take the keyboard
    <section aria-label={label} tabIndex={0} className="relative overflow-x-auto">
      <table className="w-full tabular-nums">
        <thead>
          <tr>
            {head.map((title, column) => (
              <th
                key={column}
                scope="col"
                className={`px-[0.5em] pb-1 align-bottom font-medium text-[0.86em] text-muted ${column ? "text-right" : "pl-0 text-left"}`}
              >
                {title}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(([name, ...cells], index) => (
            <tr key={index} className="border-t">
              <th scope="row" className="wrap-anywhere min-w-[8em] py-[0.35em] pr-[0.5em] text-left font-normal">
                {name}
              </th>
              {cells.map((cell, column) => (
                <td key={column} className="whitespace-nowrap px-[0.5em] text-right">
                  {cell}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
  if (!folded) return table;
  return (
    <details onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary className="mb-1 w-fit rounded text-muted">{label}</summary>
      {table}
    </details>
  );
}
