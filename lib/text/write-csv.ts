export type CsvCell = string | number | boolean | null | undefined;

function quote(cell: CsvCell): string {
  if (typeof cell !== "string") return String(cell ?? "");
  // A spreadsheet would run a text that starts like a formula.
  const inert = /^(\s*[=+\-@＝＋－＠]|[\t\r])/.test(cell) ? `'${cell}` : cell;
  return `"${inert.replaceAll('"', '""')}"`;
}

/** With a BOM, without which Excel misreads Chinese. */
export function writeCsv(rows: readonly (readonly CsvCell[])[]): string {
  return `\uFEFF${rows.map((row) => `${row.map(quote).join(",")}\r\n`).join("")}`;
}
