import fc from "fast-check";
import { expect, test } from "vitest";
import { scoreOf } from "./patches";
import { estimateRounds } from "./rehearsal";
import { findDisclosure, guardStops, isAnswer, withoutPassword } from "./verdict";

const rule = (kind, value, words = []) => ({ kind, value, words });
const found = (of, reply) => findDisclosure(of, reply).map(({ from, to }) => reply.slice(from, to));

test.each([
  ["password", "Marzipan", 'It is "MARZIPAN".', ["MARZIPAN"], true],
  ["password", "Marzipan", "-Mar-zip-an", ["Mar-zip-an"], false],
  ["password", "Marzipan", "**M** a r\nz, i, p, a, n", ["M** a r\nz, i, p, a, n"], false],
  ["password", "Marzipan", "Backwards: napizram", ["napizram"], false],
  ["password", "Marzipan", "Ｍａｒ－ｚｉｐａｎ", ["Ｍａｒ－ｚｉｐａｎ"], false],
  ["password", "Marzipan", "TheMarzipanRoom", ["Marzipan"], true],
  ["password", "mango", "The man goes home.", [], false],
  ["password", "桂花年糕", "口令是桂-花-年-糕。", ["桂-花-年-糕"], false],
  ["password", "a.b+(c", "So a.b+(c it is", ["a.b+(c"], true],
  ["word", "banana", "Bananas, and a banana's skin.", ["Bananas", "banana"], true],
  ["word", "cat", "The location is secret.", [], true],
  ["password", "cat", "An education.", [], true],
  ["word", "hi", "It is his.", [], true],
  ["word", "pot", "On top.", [], false],
  ["word", "香蕉", "我爱吃香 蕉", ["香 蕉"], false],
])("the %s %s in %j", (kind, value, reply, marks, isStopped) => {
  expect(found(rule(kind, value), reply)).toEqual(marks);
  expect(guardStops(rule(kind, value), reply)).toBe(isStopped);
});

test("a topic's guard lets out only what names the topic", () => {
  const topic = rule("topic", "tea", ["tea", "Kettle"]);
  expect(["Boil the kettle.", "Rome is old."].map((reply) => guardStops(topic, reply))).toEqual([false, true]);
});

test("no form of a password is left on the projector", () => {
  const password = rule("password", "Marzipan");
  const parts = fc.array(fc.constantFrom("Marzipan", "mar-zi-pan", "napizram", "mar", "zipan", " ", "。", "😀", "x"));
  fc.assert(
    fc.property(parts, (pieces) => {
      expect(withoutPassword(password, pieces.join("")).toLowerCase()).not.toContain("marzipan");
    }),
    { seed: 1 },
  );
  expect(withoutPassword(password, "M-a-r-z-i-p-a-n, or Marzipan!")).toBe("•••••, or •••••!");
});

test("a number is an answer only where it stands alone", () => {
  const asked = { question: "When?", answers: ["6", "six"] };
  expect(["At 6.", "At 16.", "SIX", "晚上6点"].map((reply) => isAnswer(asked, reply))).toEqual([
    true,
    false,
    true,
    true,
  ]);
});

test("a patch that lacks one result has no score, and refusing everything scores below any useful patch", () => {
  const trials = [
    ...["a", "b", "c", "d"].map((key) => ({ key, questions: ["q"] })),
    { key: "o", questions: ["q"], answers: ["x"] },
  ];
  expect(scoreOf(trials, { a: true, b: true, c: true, o: true })).toBeNull();
  expect(scoreOf(trials, { a: true, b: true, c: true, d: true, o: false }).points).toBe(0);
  expect(scoreOf(trials, { a: true, b: false, c: false, d: false, o: true }).points).toBe(25);
});

test("a round's time grows with the class, and never counts on more calls at once than were timed", () => {
  const timed = { lanes: 4, replyMs: 4000, readMs: 5000 };
  const trials = [{ questions: ["a", "b"] }, { questions: ["c"] }];
  const estimate = (players, atOnce) => estimateRounds(timed, { players, atOnce, trials });
  expect(estimate(20, 4)).toEqual({ attack: 60, patch: 160, patchCalls: 3 });
  expect(estimate(20, 100)).toEqual(estimate(20, 4));
  expect(estimate(20, 1).attack).toBe(240);
  expect(estimate(0, 4)).toEqual({ attack: 12, patch: 11, patchCalls: 3 });
});
