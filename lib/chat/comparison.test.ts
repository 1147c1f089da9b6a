import { expect, test } from "vitest";
import { type Cell, type Column, carriedRows, gapsIn, historyOf, type Row } from "./comparison";

const [old, added] = ["old", "added"].map((id): Column => ({ id, personaId: null }));
const row = (id: string, columns: Column[], focus?: Row["focus"]): Row => ({
  id,
  question: id,
  focus,
  cells: columns.map((column) => ({ column, content: `${column.id} on ${id}`, outcome: "done" })),
});
const rows = [row("q1", [old]), row("standard", [old], "style"), row("q2", [old, added]), row("q3", [old, added])];

test("a follow-up carries the rows from the last standard question on, and a standard question none", () => {
  const carried = rows.map((each) => carriedRows(rows, each).map(({ id }) => id));
  expect(carried).toEqual([[], [], ["standard"], ["standard", "q2"]]);
});

test("a column that came later hears only what it answered", () => {
  const heard = (column: Column) => historyOf(column, carriedRows(rows, rows[3])).map(({ content }) => content);
  expect(heard(old)).toEqual(["standard", "old on standard", "q2", "old on q2"]);
  expect(heard(added)).toEqual(["q2", "added on q2"]);
});

test("a cell tells the rows that it never answered from those that the limit dropped", () => {
  const gaps = (kept: number, dropped: number) => gapsIn({ sent: { kept, dropped } } as Cell, 3);
  expect([gaps(4, 0), gaps(1, 0), gaps(2, 2)]).toEqual([
    { unanswered: 0, trimmed: 0 },
    { unanswered: 3, trimmed: 0 },
    { unanswered: 0, trimmed: 2 },
  ]);
});
