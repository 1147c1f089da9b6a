import { beforeEach, expect, test, vi } from "vitest";
import { editPersona, readDraft } from "./drafts";
import { moveDrafts, readSetAside, replaceDraft } from "./set-aside";

const stored = vi.hoisted(() => new Map<string, unknown>());
vi.mock("./storage/local", () => ({
  readLocal: (key) => stored.get(key),
  writeLocal: (key, value) => stored.set(key, value),
}));
beforeEach(() => stored.clear());

const file = {
  id: "bo",
  name: "Bo",
  description: "",
  avatar: null,
  starters: [],
  path: "",
  source: "a\nb\nc",
  version: "1",
};
const aside = (id = "bo") => readSetAside(id).map(({ source }) => source);

test("a discarded draft is kept, and Undo brings it back with the text that it began from", () => {
  editPersona(file, "A\nb\nc");
  const draft = readDraft("bo");
  const undo = replaceDraft({ ...file, source: "on disk", version: "2" }, "on disk");
  expect([readDraft("bo"), aside()]).toEqual([undefined, ["A\nb\nc"]]);
  undo();
  expect(readDraft("bo")).toEqual(draft);
});

test.each([
  ["another line", "a\nb\nC", "A\nb\nC"],
  ["the same line", "a!\nb\nc", "<<<<<<< editor\na!\n=======\nA\n>>>>>>> undone\nb\nc"],
])("Undo keeps what was typed since in %s", (_place, typed, result) => {
  editPersona(file, "A\nb\nc");
  const undo = replaceDraft(file, file.source);
  editPersona(file, typed);
  undo();
  expect(readDraft("bo").source).toBe(result);
  expect(aside()).toEqual([typed, "A\nb\nc"]);
});

test("far more than ten short drafts are kept", () => {
  for (let count = 0; count <= 60; count++) replaceDraft(file, `Draft ${count}`);
  expect(aside()).toHaveLength(60);
});

test("drafts that move onto others displace nothing", () => {
  editPersona({ ...file, id: "al" }, "Al's");
  replaceDraft(file, "First");
  replaceDraft(file, "Second");
  moveDrafts("bo", "al");
  expect([readDraft("bo"), aside(), readDraft("al").source]).toEqual([undefined, [], "Second"]);
  expect(aside("al").sort()).toEqual(["Al's", "First"]);
});
