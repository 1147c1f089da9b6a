import { expect, test } from "vitest";
import { writeCsv } from "./write-csv";

test("Text stays text: a cell that starts like a formula is inert, and numbers stay numbers", () => {
  expect(writeCsv([["=1+1", " @x", '说"好",\n行', -2, null]])).toBe(`\uFEFF"'=1+1","' @x","说""好"",\n行",-2,\r\n`);
});
