import { expect, test } from "vitest";
import { collect } from "@/lib/agent/collect";
import type { TurnEvent, WireEvent } from "@/lib/agent/events";
import { readArchive } from "./archive";
import { toRound } from "./history";
import { abandon, applyEvent, EMPTY_REPLY, holdsApprovedCall, interrupt, type Reply, resume } from "./reply";
import type { Message } from "./types";
import { writeArchive } from "./write-archive";

const fold = (events: WireEvent[], start: Reply = EMPTY_REPLY) =>
  events.reduce((reply, event) => applyEvent(reply, event, 0), start);
const text = (piece: string): TurnEvent => ({ type: "text", text: piece });
const call = { id: "1", type: "function", function: { name: "exec", arguments: "{}" } } as const;
const called: TurnEvent[] = [{ type: "reasoning", text: "hm" }, text("Running."), { type: "tool_call", call }];
const result: TurnEvent = { type: "tool_result", id: "1", name: "exec", status: "ok", content: "out" };
const paused = fold([
  ...called,
  { type: "approval", id: "1", approval: "A", overwrites: "a.txt" },
  { type: "done", reason: "approval" },
]);

test("a collected turn is the answer after the last call, or the call that it ends on", async () => {
  const collected = (...events: TurnEvent[]) => collect(ReadableStream.from(events));
  expect(await collected(...called, result, text("Done."), { type: "done", reason: "stop" })).toMatchObject({
    text: "Done.",
    reasoning: "hm",
    toolCalls: [],
    reason: "stop",
  });
  expect(await collected(...called, { type: "done", reason: "tool_calls" })).toMatchObject({
    text: "Running.",
    toolCalls: [call],
    reason: "tool_calls",
  });
});

test("each way of ending early is told apart", () => {
  const error = { code: "offline", message: "gone" } as const;
  const half = fold([text("half")]);
  expect(interrupt(half)).toMatchObject({ outcome: "stopped", content: "half" });
  expect(interrupt(half, error)).toMatchObject({ outcome: "cut", error });
  expect(interrupt(EMPTY_REPLY, error)).toMatchObject({ outcome: "error", error });
  for (const reply of [half, EMPTY_REPLY]) expect(abandon(reply)).toMatchObject({ outcome: "cut", error: undefined });
  expect(abandon(paused)).toBe(paused);
});

test("a round with no answer stays out of the history", () => {
  expect(toRound("q", interrupt(EMPTY_REPLY))).toEqual([]);
  expect(toRound("q", interrupt(fold([text("half")]))).map(({ role }) => role)).toEqual(["user", "assistant"]);
});

test.each([interrupt, abandon])(
  "an approved call that is cut short asks no more, and the model hears that it may have run",
  (end) => {
    expect(paused.steps?.[0]?.calls[0]).toMatchObject({ approval: "A", overwrites: "a.txt" });
    const ended = end(resume(paused, "A", true));
    expect(ended.steps?.[0]?.calls[0]).toMatchObject({ approval: undefined, approved: true });
    expect(holdsApprovedCall(ended)).toBe(true);
    expect(toRound("q", ended).find(({ role }) => role === "tool")?.content).toContain("may have run");
  },
);

test("a refused call, or one that gave its result, is not said to be in doubt", () => {
  expect(holdsApprovedCall(interrupt(resume(paused, "A", false)))).toBe(false);
  expect(toRound("q", fold([result], resume(paused, "A", true)))[2]?.content).toBe("out");
});

test("an export keeps a reply's reminder and its approvals", () => {
  const node = { chatId: "c", createdAt: 1 };
  const kept = { ...interrupt(resume(paused, "A", true)), usage: undefined, once: { reminder: "Be brief." } };
  const messages: Message[] = [
    { ...node, id: "u", parentId: null, role: "user", content: "q" },
    { ...node, ...kept, id: "a", parentId: "u", role: "assistant" },
  ];
  const chat = { id: "c", title: "q", personaId: null, headId: "a", createdAt: 1, updatedAt: 1 };
  const [read] = readArchive(new TextEncoder().encode(writeArchive([{ chat, messages }])));
  expect(read?.messages[1]).toMatchObject({ once: kept.once, steps: [{ calls: [{ approved: true }] }] });
});
