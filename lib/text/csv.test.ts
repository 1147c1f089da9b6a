import fc from "fast-check";
import { expect, test } from "vitest";
import { readCsv } from "./csv";

const read = (text) => readCsv(text, { name: ["name"], text: ["long text"] }, ["name", "text"]);

test("a title, empty rows, the header's case and the columns' order change nothing", () => {
  expect(read("My list;;\n\nLONG_TEXT; Name ;note\n;;\n\n你好, you;Ann;x\n")).toEqual({
    rows: [{ line: 6, cells: { name: "Ann", text: "你好, you" } }],
    badLines: [],
    otherColumns: ["note"],
  });
});

test("a slip is recovered or reported by line, and later rows survive", () => {
  const table = read('name,long text\n"A", "one, two"\n"B","open\n"C","fine"\nD,too,many\nE,say "hi"');
  expect(table.rows.map(({ cells }) => cells.text)).toEqual(["one, two", "fine", 'say "hi"']);
  expect(table.badLines).toEqual([3, 5]);
});

test("prose, and a table inside Markdown, are not CSV", () => {
  for (const text of ["Hello, you", "```\nname,long text\n```", "| name | long text |"]) expect(read(text)).toBeNull();
});

const scraps = fc.string({ unit: fc.constantFrom(...'ab,;\t"\n 猫😀') });

test("any quoted cells come back, under any separator and line end", () => {
  const rows = fc.array(fc.record({ name: scraps.map((text) => `n${text}`), text: scraps }));
  const property = fc.property(
    rows,
    fc.constantFrom(",", ";", "\t", "|"),
    fc.constantFrom("\n", "\r\n", "\n\n"),
    (cells, separator, end) => {
      const lines = [{ name: "name", text: "long text" }, ...cells].map(({ name, text }) =>
        [name, text].map((cell) => `"${cell.replaceAll('"', '""')}"`).join(separator),
      );
      expect(read(lines.join(end)).rows.map((row) => row.cells)).toEqual(cells);
    },
  );
  fc.assert(property, { seed: 4, numRuns: 200 });
});

test("no text below a header throws, or loses an unquoted last row", () => {
  const property = fc.property(scraps, (text) => {
    expect(read(`name,long text\n${text}\nZ,last`).rows.at(-1).cells).toEqual({ name: "Z", text: "last" });
  });
  fc.assert(property, { seed: 4, numRuns: 300 });
});
