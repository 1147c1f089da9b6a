import { expect, test } from "vitest";
import type { Reply } from "@/lib/chat/reply";
import { costOf, formatCost, parseRate, totalCost } from "./prices";

const usage = { prompt: 1000, completion: 100, cached: 800, estimated: false };
const price = { input: "2", cached: "0.5", output: "10", currency: "$" };

test("cached tokens are charged at their own price, where both are known", () => {
  expect(costOf(usage, price)?.amount).toBe(0.0018);
  expect(costOf({ ...usage, cached: null }, price)?.amount).toBe(0.003);
  expect(costOf(usage, { ...price, cached: "" })?.amount).toBe(0.003);
});

test("a missing price is no cost, but a price of 0 is", () => {
  expect(costOf(usage, { input: "2" })).toBeUndefined();
  expect(costOf(usage, { input: "0", output: "0" })?.amount).toBe(0);
});

test("prices are read as people type them", () => {
  expect(["0,28", " .5 ", "２。５", "0,028"].map(parseRate)).toEqual([0.28, 0.5, 2.5, 0.028]);
  for (const wrong of ["", "-1", "free", "1,000", "1.2.3"]) expect(parseRate(wrong)).toBeUndefined();
});

test("a chat's total keeps currencies apart, and counts what it leaves out", () => {
  const reply = (model: string, estimated = false) => ({ usage: { ...usage, estimated }, sent: { model } }) as Reply;
  const replies = [reply("a", true), reply("a"), reply("b"), reply("c")];
  const { totals, unpriced } = totalCost(replies, { a: price, b: { ...price, currency: "CNY" } });
  expect(totals.map(formatCost)).toEqual(["≈$0.0036", "0.0018 CNY"]);
  expect(unpriced).toBe(1);
});
