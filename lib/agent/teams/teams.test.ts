import { expect, test } from "vitest";
import { readEvents } from "@/lib/testing/events";
import { startTestApp } from "@/lib/testing/test-app";
import { setSwitch } from "../switches";
import { listTeams, parseTeam } from "./catalogue";

const members = (...list: string[]) =>
  `members:\n${list.map((entry) => `  - {id: ${entry[0]}, role: ${entry[0]}${entry.slice(1)}}`).join("\n")}`;
const ask = (site, content) => readEvents(site.fetch("/api/chat", { json: { messages: [{ role: "user", content }] } }));

/** Each member answers with its own role, and `seen` gives the outputs that it was shown on each of its calls. */
async function play(team: string, question = "@t go", failing = "") {
  const site = await startTestApp({ files: { "SOUL.md": "LEAD", "teams/t.yaml": team } });
  site.provider.script(({ messages: [{ content }] }) =>
    content === failing ? { status: 400, body: {} } : `out-${content}`,
  );
  const events = await ask(site, question);
  const seen = (role) =>
    site.provider.requests
      .filter(({ body }) => body.messages[0].content === role)
      .map(({ body }) => [...body.messages[1].content.matchAll(/out-(\w+)/g)].map(([, id]) => id).join(""));
  return { site, events, seen };
}

test("a pipeline's stages see all earlier outputs, and the persona writes the closing answer", async () => {
  const { events, seen } = await play(`mode: pipeline\n${members("a", "b", "c")}`);
  expect(["a", "b", "c", "LEAD"].flatMap(seen)).toEqual(["", "a", "ab", "abc"]);
  expect(events.filter(({ type }) => type === "text")).toEqual([{ type: "text", text: "out-LEAD" }]);
  const spent = events.filter(({ type }) => type === "spent");
  expect([spent.length, events.at(-2).prompt]).toEqual([4, spent.reduce((sum, { prompt }) => sum + prompt, 0)]);
});

test("a council answers apart, then revises after reading the others", async () => {
  const { seen } = await play(`Mode: Council\nrevise: true\n${members("a", "b", "c")}`, "请＠T分析");
  expect(["a", "b", "c"].map(seen)).toEqual([
    ["", "abc"],
    ["", "bac"],
    ["", "cab"],
  ]);
});

test("a graph's nodes see only what they need, and a failure blocks only its dependants", async () => {
  const team = `mode: graph\n${members("e, needs: d", "a", "b", "c, needs: [a]", "d, needs: [a, b]", "f, needs: [c]")}`;
  const { events, seen } = await play(team, "@t", "b");
  expect(["c", "f", "d", "e"].map(seen)).toEqual([["a"], ["c"], [], []]);
  const states = Object.fromEntries(
    events.filter(({ type }) => type === "member").map(({ member, state }) => [member, state]),
  );
  expect(states).toEqual({ a: "done", b: "failed", c: "done", d: "blocked", e: "blocked", f: "done" });
});

test("at most four members run at once", async () => {
  const site = await startTestApp({ files: { "teams/t.yaml": `mode: council\n${members(..."abcdef")}` } });
  let [running, most] = [0, 0];
  site.provider.script(async () => {
    most = Math.max(most, ++running);
    await expect.poll(() => most).toBeGreaterThanOrEqual(4);
    running--;
    return "x";
  });
  await ask(site, "@t");
  expect([most, site.provider.requests.length]).toEqual([4, 7]);
});

test.each(["me@t.com", "`@t`", "```\n@t\n```", "@t-other", "@tt"])("%j starts no team", async (question) => {
  expect((await play(`mode: council\n${members("a")}`, question)).site.provider.requests).toHaveLength(1);
});

test.each([
  [members("a, needs: b", "b, needs: a", "c"), /line 3: a cycle keeps a, b from starting/],
  [members("a", "b, needs: z"), /line 4: "b" needs "z"/],
  [members("a", "a"), /line 4: two members/],
  ["members:\n  - {id: a, persona: nobody}", /line 3: there is no persona "nobody"/],
  [members(..."abcdefghijklm"), /line 2: correct "members"/],
])("a bad team is refused on load, with its line: %#", (text, message) => {
  expect(() => parseTeam(`mode: graph\n${text}`, "teams/t.yaml", ["soul"])).toThrow(message);
});

test("the shipped teams load, one of each mode; the prompt lists those that are on, and names a broken one", async () => {
  const site = await startTestApp({
    files: { "SOUL.md": "---\nteams: all\n---\nLEAD", "teams/broken.yml": "mode: [" },
  });
  expect(
    listTeams(site.app)
      .flatMap(({ team }) => team?.mode ?? [])
      .sort(),
  ).toEqual(["council", "graph", "pipeline"]);
  await setSwitch(site.app, "teams", "documentation", false);
  const [request] = await ask(site, "@documentation");
  expect(request.body.messages[0].content.match(/^- [\w-]+(?= \()/gm)).toEqual(["- code-review", "- product-analysis"]);
  expect(request.problems).toEqual([expect.stringContaining("teams/broken.yml")]);
});

test("in a team that the model describes, no member gains a tool that the caller lacks", async () => {
  const files = {
    "SOUL.md": "---\ntools: [workflow_run]\n---\nLEAD",
    "personas/strong.md": "---\ntools: {all: allow}\n---\nSTRONG",
  };
  const site = await startTestApp({ files });
  const described = [
    { id: "a", persona: "strong" },
    { id: "b", role: "---\ntools: all\n---\nROLE" },
  ];
  const run = { name: "workflow_run", arguments: { team: "mine", goal: "g", mode: "pipeline", members: described } };
  site.provider.script({ toolCalls: [run] }, { toolCalls: [{ name: "get_current_time", arguments: {} }] }, "text");
  const events = await ask(site, "q");
  expect(site.provider.requests.slice(1, -1).map(({ body }) => body.tools)).toEqual([undefined, undefined, undefined]);
  expect(events.flatMap(({ used }) => used?.status ?? [])).toEqual(["denied"]);
});
