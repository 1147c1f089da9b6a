import fc from "fast-check";
import { expect, test } from "vitest";
import { jsonLines, nextChatBackup } from "@/lib/testing/chat-exports";
import { JsonRecords } from "./json-records";

function split(text: string, size: number, limit?: number) {
  const finder = new JsonRecords(limit);
  const records = [];
  for (let at = 0; at < text.length; at += size) records.push(...finder.push(text.slice(at, at + size)));
  const { lastLine, isCut } = finder.end();
  return { records: lastLine === undefined ? records : [...records, lastLine], isCut };
}

test("finds the same records in a list and in lines, wherever the pieces end", () => {
  const text = fc.string({ unit: fc.constantFrom(...'\\"{}[],\n字x') });
  const objects = fc.array(fc.dictionary(text, fc.oneof(text, fc.array(fc.record({ text })))));
  const holds = (values, size) => {
    for (const file of [JSON.stringify(values), JSON.stringify(values, null, 1), `${jsonLines(values)}\r\n`]) {
      const { records, isCut } = split(file, size);
      expect(records.map((record) => JSON.stringify(JSON.parse(record)))).toEqual(
        values.map((one) => JSON.stringify(one)),
      );
      expect(isCut).toBe(false);
    }
  };
  fc.assert(fc.property(objects, fc.integer({ min: 1, max: 40 }), holds), { seed: 15, numRuns: 100 });
});

test.each([1, 7, 10_000])("gives nothing of a backup but its sessions, in pieces of %i", (size) => {
  const backup = nextChatBackup("sk-secret");
  const { records } = split(JSON.stringify(backup, null, 2), size);
  expect(records.map((record) => JSON.parse(record))).toEqual(backup["chat-next-web-store"].sessions);
});

test("passes over a record past the limit, and goes on", () => {
  const values = [{ a: 1 }, { b: "x".repeat(50) }, { c: 3 }];
  for (const file of [JSON.stringify(values), jsonLines(values)])
    expect(split(file, 8, 20).records).toEqual(['{"a":1}', null, '{"c":3}']);
});
