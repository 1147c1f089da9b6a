import { expect, test } from "vitest";
import { MAX_IN_A_GROUP, narrow } from "./picker-options";

const values = ({ shown }: ReturnType<typeof narrow>) => shown.map(({ items }) => items.map(({ value }) => value));

test("finds by name, description and group, with names first", () => {
  const groups = [
    {
      label: "Office",
      items: [
        { value: "a", label: "Ann", description: "Mends a bike" },
        { value: "b", label: "Bike shop" },
      ],
    },
    { label: "Home", items: [{ value: "c", label: "小林" }] },
  ];
  expect(values(narrow(groups, "BIKE", ""))).toEqual([["b", "a"]]);
  expect(values(narrow(groups, "home 林", ""))).toEqual([["c"]]);
  expect(values(narrow(groups, "nobody", ""))).toEqual([]);
});

test("of 2,000, lists a few with the chosen one and the next group, and counts the rest", () => {
  const items = Array.from({ length: 2000 }, (_, at) => ({ value: `p${at}`, label: `Guide ${at}` }));
  const groups = [{ items }, { items: [{ value: "", label: "None" }] }];
  const all = narrow(groups, "", "p1500");
  expect(values(all).map((group) => [group.length, group.at(-1)])).toEqual([
    [MAX_IN_A_GROUP + 1, "p1500"],
    [1, ""],
  ]);
  expect(all.unlisted).toBe(2000 - MAX_IN_A_GROUP - 1);
  expect(values(narrow(groups, "guide 1999", "p1500"))).toEqual([["p1999"]]);
});
