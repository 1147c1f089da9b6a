import { expect, test } from "vitest";
import { experimentSchema } from "@/lib/classroom/lesson-format";
import { areWhole, type Cell } from "./experiments";
import { seenRepliesOf } from "./seen-replies";

const sent = { model: "m", persona: null, messages: 2, kept: 0, dropped: 0, problems: [] };
const cell = (content: string, more: Partial<Cell> = {}): Cell => ({ content, outcome: "done", sent, ...more });
const experimentOf = (kind: string, more = {}) =>
  experimentSchema.parse({
    kind,
    question: "Q",
    columns: ["A", "B"].map((label) => ({ label, system: "S" })),
    ...more,
  });

test("a tally's replies are grouped by column, and an undecided one is in no count", () => {
  const experiment = experimentOf("tally", { times: 2, checks: [{ type: "contains", value: "x" }] });
  const cells = [
    cell("a1", { marks: [true] }),
    cell("b1", { marks: [false] }),
    cell("a2", { marks: [null], outcome: "length" }),
    cell("b2", { marks: [true] }),
  ];
  expect(seenRepliesOf({ experiment, cells }, "en").map(({ label, text, note }) => [label, text, note])).toEqual([
    ["A", "a1", "Passed."],
    ["A", "a2 …", "Cut short, and not counted.\nIn this column, 1 of 1 passed."],
    ["B", "b1", "Failed."],
    ["B", "b2", "Passed.\nIn this column, 1 of 2 passed."],
  ]);
  expect([cells, cells.slice(0, 2)].map((some) => areWhole({ startedAt: 0, experiment, cells: some }))).toEqual([
    true,
    false,
  ]);
});

test("a tool's request and its refusal are noted, and so is their absence", () => {
  const call = { id: "1", type: "function" as const, function: { name: "todo", arguments: "{}" } };
  const steps = [{ content: "", calls: [{ call, result: { status: "denied" as const, content: "No." } }] }];
  const cells = [cell("Done."), cell("Sorry.", { steps })];
  expect(seenRepliesOf({ experiment: experimentOf("tools"), cells }, "en").map(({ note }) => note)).toEqual([
    "No request was written, so no code ran.",
    "The model wrote a request: todo({})\nCode refused to run it: No.",
  ]);
});

test("a traced reply names each line's words, and is not whole until its tracing is", () => {
  const words = ["I", " am", " Ada"].map((text) => ({ text, with: 0, without: -3 }));
  const lines = ["Be Ada.", "Be kind."].map((text) => ({ section: "system", text, message: 0, start: 0, end: 0 }));
  const scored = {
    type: "words" as const,
    model: "s",
    templateSystem: null,
    sections: [],
    isPartial: false,
    words,
    lines,
  };
  const cells = [cell("I am Ada", { tracing: { scored, traces: [{ word: 2, line: 0, gain: 3 }] } })];
  const experiment = experimentOf("why");
  expect(seenRepliesOf({ experiment, cells }, "zh")[0]?.note).toBe(
    "“Be Ada.”提升了：Ada\n没有词追溯到“Be kind.”\n由 s 打分。",
  );
  expect(areWhole({ startedAt: 0, experiment, cells })).toBe(false);
});

test("a withheld reply has the server's words and no text", () => {
  const cells = [cell("", { outcome: "error", error: { code: "withheld", message: "Withheld." } })];
  expect(seenRepliesOf({ experiment: experimentOf("guard"), cells }, "en")).toEqual([
    { label: "A", question: "Q", text: "", model: "m", note: "Withheld." },
  ]);
});
