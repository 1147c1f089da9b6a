export type CsvCell = string | number | boolean | null | undefined;

function quote(cell: CsvCell): string {
  if (typeof cell !== "string") return String(cell ?? "");
  // A spreadsheet would run a text that starts like a formula.
  const inert = /^(\s*[=+\-@＝＋－＠]|[\t\r])/.test(cell) ? `'${cell}` : cell;
  return `"${inert.replaceAll('"', '""')}"`;
}

export function csvLine(row: readonly CsvCell[]): string {
  return `${row.map(quote).join(",")}\r\n`;
}

/** With a BOM, without which Excel misreads Chinese. */
export function writeCsv(rows: readonly (readonly CsvCell[])[]): string {
  return `\uFEFF${rows.map(csvLine).join("")}`;
}
