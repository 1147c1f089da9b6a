import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { shop, statuses } from "@/lib/testing/rules";

const { source, suite, rows } = JSON.parse(readFileSync("lib/testing/fixtures/v2/rule-runs.json", "utf8"));

test("a stored check, fix and shortening open, with their answers and the author's verdict", async () => {
  const site = await shop(source);
  site.write("suites/shop.yaml", suite);
  for (const [table, values] of Object.entries(rows)) await site.app.db.insertInto(table).values(values).execute();
  const [check, shorten, fix] = await Promise.all(rows.runs.map(({ id }) => site.call(`/${id}/rules`)));
  expect(statuses(check)).toEqual(["1 breaks", "2 unneeded"]);
  expect(check.agreement).toMatchObject({ agreed: 1, given: 1 });
  expect(shorten.source).toBe("- Sign with ZED.\n");
  expect(fix).toMatchObject({ fix: { ending: "fixed" }, source: expect.stringContaining("examples:") });
});
