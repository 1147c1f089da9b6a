import fc from "fast-check";
import { expect, test } from "vitest";
import { childrenOf, merge, newestLeaf, pathTo, summaryAt, touch } from "./tree";
import type { Message } from "./types";

let clock = 0;
const node = (id: string, parentId: string | null, more = {}) =>
  ({
    id,
    parentId,
    chatId: "c",
    createdAt: clock++,
    role: id[0] === "u" ? "user" : "assistant",
    content: id,
    ...more,
  }) as Message;
const ids = (messages: Message[]) => messages.map(({ id }) => id);

const summarised = node("a1", "u1", { summary: { text: "model's", rounds: 1 } });
const thread = merge({}, [node("u1", null), summarised, node("a2", "u1"), node("u2", "a1"), node("a3", "u2")]);

test("every branch can be reached, and a branch ends where it was written last", () => {
  expect(ids(childrenOf(thread, "u1"))).toEqual(["a1", "a2"]);
  expect(ids(pathTo(thread, newestLeaf(thread, "u1")))).toEqual(["u1", "a1", "u2", "a3"]);
  expect(newestLeaf(thread, "a2")).toBe("a2");
  expect(pathTo(thread, null)).toEqual([]);
});

test("a summary holds only for its own branch", () => {
  expect(summaryAt(thread, "a3")).toBe(summarised);
  expect(summaryAt(thread, "a2")).toBeUndefined();
});

test("an edit of a finished reply replaces another tab's copy, and nothing else", () => {
  const edited = touch(thread, { ...summarised, summary: { text: "mine", rounds: 1 } } as Message, 5);
  const other = merge(thread, [edited]);
  expect(summaryAt(other, "a3")?.summary?.text).toBe("mine");
  expect(other.a3).toBe(thread.a3);
  expect(merge(other, Object.values(thread))).toBe(other);
});

test("the last edit holds, whatever the clock does and in whatever order the copies come", () => {
  const edits = fc.array(fc.record({ now: fc.nat(20), delivery: fc.nat() }), { minLength: 1 });
  fc.assert(
    fc.property(edits, (all) => {
      let writer = thread;
      const copies = all.map(({ now, delivery }, index) => {
        const copy = touch(writer, { ...summarised, content: `edit ${index}` }, now);
        writer = merge(writer, [copy]);
        return { copy, delivery };
      });
      const shuffled = copies.sort((a, b) => a.delivery - b.delivery).map(({ copy }) => copy);
      expect(merge(thread, shuffled).a1?.content).toBe(`edit ${all.length - 1}`);
    }),
    { seed: 12 },
  );
});
