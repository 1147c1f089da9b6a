import { expect, test } from "vitest";
import { parseConfig } from "./config";

test.each([
  "history:\n  max_rounds: 3",
  "HISTORY:\n  Max_Rounds: 3",
  'history:\n  max_rounds: "3"',
  "history:\n\tmax_rounds: 3",
  "history：\n  max_rounds：3",
  "history:\n  max_rounds：3",
  "---\n\nhistory: {max_rounds: 3}\nmodel:\n",
])("reads %j", (text) => {
  expect(parseConfig(text)).toMatchObject({ config: { history: { max_rounds: 3 } }, problems: [] });
});

test("each wrong key or value is named with its line, and the right ones hold", () => {
  const { config, problems } = parseConfig("history:\n  max_rounds: many\nmodel:\n  temperature: 0\n  tempo: 1\n");
  expect(config).toMatchObject({ history: { max_rounds: 10 }, model: { temperature: 0 } });
  expect(problems.map(([english]) => english).sort()).toEqual([
    expect.stringMatching(/^config.yaml, line 2: "history.max_rounds" has a wrong value/),
    expect.stringMatching(/^config.yaml, line 5: "model.tempo" is not a setting/),
  ]);
});

test("an empty file gives the defaults", () => {
  expect(parseConfig("")).toMatchObject({ config: { history: { max_rounds: 10 } }, problems: [] });
});
