import { expect, test } from "vitest";
import { type ToolCallDelta, ToolCallJoiner } from "./tool-calls";

function join(deltas: ToolCallDelta[]) {
  const joiner = new ToolCallJoiner();
  for (const delta of deltas) joiner.add(delta);
  return joiner.finish();
}

const part = (where: ToolCallDelta, name: string, args: unknown) => ({ ...where, function: { name, arguments: args } });

test.each<[string, ToolCallDelta[]]>([
  [
    "interleaved by index",
    [part({ index: 0, id: "x" }, "a", "{"), part({ index: 1, id: "y" }, "b", ""), part({ index: 0 }, "", '"n":1}')],
  ],
  [
    "an empty id later",
    [part({ index: 0, id: "x" }, "a", "{"), part({ index: 0, id: "" }, "a", '"n":1}'), part({ index: 1 }, "b", "{}")],
  ],
  ["ids and no index", [part({ id: "x" }, "a", "{"), part({ id: "y" }, "b", "{}"), part({ id: "x" }, "", '"n":1}')]],
  ["neither", [part({}, "a", "{"), part({}, "", '"n":1}'), part({}, "b", "{}")]],
  ["every call numbered 0", [part({ index: 0, id: "x" }, "a", { n: 1 }), part({ index: 0, id: "y" }, "b", {})]],
  ["one id for all", [part({ index: 0, id: "x" }, "a", '{"n":1}'), part({ index: 1, id: "x" }, "b", null)]],
])("joins calls with %s", (_name, deltas) => {
  const calls = join(deltas);
  expect(calls.map((call) => call.function)).toEqual([
    { name: "a", arguments: '{"n":1}' },
    { name: "b", arguments: "{}" },
  ]);
  expect(new Set(calls.map(({ id }) => id)).size).toBe(2);
});

test("keeps a signature, and invents an id of nine characters", () => {
  expect(join([part({ extra_content: { sig: 1 } }, "a", "{}")])).toMatchObject([
    { id: expect.stringMatching(/^\w{9}$/), extra_content: { sig: 1 } },
  ]);
});
