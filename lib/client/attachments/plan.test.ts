import { expect, test, vi } from "vitest";
import { planFor } from "./plan";

vi.mock("../storage/health", () => ({ storageOwner: () => "owner" }));

const entry = (attachment, item = {}, scale = 1) => ({
  item: { id: attachment.name, ...item },
  held: { attachment, heldAt: 0 },
  scale,
});
const file = (name, words) => ({ kind: "text", name, text: "some word.\n".repeat(words / 2) });
const picture = { kind: "picture", name: "p", url: "data:", width: 750, height: 100 };
const kindOf = (entries, room) => planFor(entries, "Why?", room).obstacle?.kind;

test("a long file is sent whole or not at all, until a part is chosen", () => {
  const long = file("long", 20_000);
  const { obstacle, planned } = planFor([entry(file("short", 100)), entry(long)], "Why?", { tokens: 6000 });
  expect([obstacle.kind, obstacle.file.item.id, planned[1].attachment]).toEqual(["too-long", "long", long]);
  expect(obstacle.room).toBe(6000 - 2 - planned[0].tokens);
  expect(kindOf([entry(long)], {})).toBeUndefined();
  const passages = planFor([entry(long, { part: "passages" }, 3)], "word", { tokens: 6000 });
  expect(passages.obstacle).toBeUndefined();
  expect(passages.planned[0].tokens).toBeLessThanOrEqual(2100);
});

test("the model's own count decides, and each obstacle has its kind", () => {
  expect([1, 3].map((scale) => kindOf([entry(file("a", 2000), {}, scale)], { tokens: 6000 }))).toEqual([
    undefined,
    "too-long",
  ]);
  expect([false, true].map((leftOut) => kindOf([entry(picture, { leftOut })], { blind: "m" }))).toEqual([
    "blind",
    undefined,
  ]);
  expect(kindOf([entry(picture)], { tokens: 50 })).toBe("too-many-tokens");
  expect(
    kindOf(
      ["a", "b", "c"].map((name) => entry(file(name, 150_000))),
      {},
    ),
  ).toBe("too-many-bytes");
});
