import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { CATALOGUE } from "../catalogue";
import { Adapted } from "./adapted";

function adapted() {
  const log: string[] = [];
  const createContext = async ({ contextSize, lora }) => {
    log.push(`open ${contextSize} ${lora}`);
    const sequence = {
      nextTokenIndex: 0,
      async evaluateWithoutGeneratingNewTokens({ length }) {
        sequence.nextTokenIndex += length;
        log.push(`read ${length}`);
      },
    };
    return { getSequence: () => sequence, dispose: async () => log.push("close") };
  };
  const runner = new Adapted({ createContext }, "judge.gguf", () => {});
  const step = async (_, { length }) => log.push(`step ${length}`) > 0;
  const run = (length, more = {}) =>
    runner.run({
      tokens: Array(length).fill(1),
      maxLength: length + 1,
      signal: new AbortController().signal,
      step,
      ...more,
    });
  return { log, run };
}

test("tasks take turns, each in a context of its own with the adapter, and a long prompt is read in pieces", async () => {
  const { log, run } = adapted();
  await Promise.all([run(200), run(10)]);
  expect(log).toEqual([
    "open 202 judge.gguf",
    "read 128",
    "step 72",
    "close",
    "open 12 judge.gguf",
    "step 10",
    "close",
  ]);
});

test("a task that fails frees its context, one that was left opens none, and the next goes on", async () => {
  const { log, run } = adapted();
  const tasks = [
    run(1, { step: () => Promise.reject(new Error("broke")) }),
    run(2, { signal: AbortSignal.abort() }),
    run(3),
  ];
  expect((await Promise.allSettled(tasks)).map(({ status }) => status)).toEqual(["rejected", "rejected", "fulfilled"]);
  expect(log).toEqual(["open 3 judge.gguf", "close", "open 5 judge.gguf", "step 3", "close"]);
});

test("the adapter that the catalogue names is shipped, and its training holds no question of the held-out half", () => {
  expect(readFileSync(`judge-adapter/${CATALOGUE.fallback.judgeAdapter}`).subarray(0, 4).toString()).toBe("GGUF");
  const heldOut = readFileSync("bench/judge/held-out.yaml", "utf8");
  const asked = readFileSync("judge-adapter/training.txt", "utf8").match(/(?<=^# ).*/gm);
  expect(asked.filter((question) => heldOut.includes(question))).toEqual([]);
});
