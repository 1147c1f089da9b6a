import { mkdirSync, readFileSync, unlinkSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, onTestFinished, test } from "vitest";
import { MAX_KEPT_BYTES, MAX_KEPT_FILE_BYTES } from "@/lib/agent/frozen";
import { previewRequest } from "@/lib/agent/prepare";
import { setSwitch } from "@/lib/agent/switches";
import { settingsChangeSchema } from "@/lib/model/settings-form";
import { lab, suite } from "@/lib/testing/lab";
import { startScriptedProvider } from "@/lib/testing/scripted-provider";
import { freezeFor, openLab } from "./freeze";
import { planRun, runRequestSchema, toVariant } from "./plan";
import { loadSuite } from "./suites/library";
import { turnFor } from "./variant";

const skill = (body) => `---\ndescription: d\n---\n${body}`;
const asking = (...questions) =>
  `samples: 1\ntests:\n${questions.map((q) => `  - vars: {question: "${q}"}\n`).join("")}`;
const calls = (name, args) => ({ toolCalls: [{ name, arguments: args }] });
const ONE = { variants: [{}], samples: 1, concurrency: 1 };
const stopped = (words) => ({
  status: "failed",
  error: { code: "setup_changed", message: expect.stringContaining(words) },
});

/** A run that was planned and stored, and has asked nothing yet. */
async function planned(site, request = ONE) {
  const { app } = site;
  const plan = await planRun(
    app,
    await loadSuite(app.workspace, "s"),
    runRequestSchema.parse({ suite: "s", ...request }),
  );
  await app.runner.store.create("r", "owner", plan, "nobody");
  await app.runner.store.cancel("r");
  return plan;
}

test("a run keeps skills, their files, teams, members and wording, and a comparison names them", async () => {
  const files = (age) => ({
    "skills/a/SKILL.md": skill(`${age}-body`),
    "skills/a/small.md": `${age}-small`,
    "skills/a/long.md": `${age}-long`.padEnd(5000, "."),
    "skills/typed/SKILL.md": skill(`${age}-typed`),
    "skills/own/SKILL.md": `---\ndescription: d\nalways: true\n---\n${age}-own`,
    "skills/unused/SKILL.md": skill(`${age}-unused`),
    "teams/t.yaml": `mode: council\nmembers: [{id: m, persona: m, task: ${age}-team}]`,
    "personas/m.md": `---\nskills: [own]\n---\n${age}-member`,
    "prompt/en/team-task.md": `${age}-task {{task}}`,
    "prompt/en/team-outputs.md": `${age}-outputs {{outputs}}`,
    "prompt/en/unnamed-user.md": `${age}-user`,
  });
  const site = await lab(
    asking("small", "long", "/typed", "@t go").replace(
      "tests:",
      "defaultTest: {assert: [{type: contains, value: OK}]}\ntests:",
    ),
    {
      "SOUL.md": "---\nskills: [a]\nmacros: true\n---\nHelp {{user}}.",
      ...files("OLD"),
    },
  );
  site.provider.script(({ messages }) => {
    const file = { small: {}, long: { file: "long.md" } }[String(messages.at(-1).content)];
    return file ? calls("load_skill", { name: "a", ...file }) : "OK";
  });
  expect(JSON.stringify(await planned(site))).not.toContain("OLD-unused");
  for (const [file, text] of Object.entries(files("NEW"))) site.write(file, text);
  unlinkSync(join(site.workspace, "personas/m.md"));
  await setSwitch(site.app, "skills", "typed", false);

  expect(await site.resume("r")).toMatchObject({ status: "done", results: { variants: [{ errors: 0 }] } });
  const sent = new Set(JSON.stringify(site.bodies()).match(/(OLD|NEW)-[a-z]+/g));
  const kept = "body long member outputs own small task team typed user".split(" ");
  expect([...sent].sort()).toEqual(kept.map((name) => `OLD-${name}`));

  site.write("personas/m.md", files("NEW")["personas/m.md"]);
  const later = await site.run(ONE);
  const names = Object.keys(files("")).filter((file) => !file.includes("unused"));
  expect((await site.call(`/r/against/${later.id}`))[0].changes).toEqual([
    `What the prompt is built from differs: ${names.sort().join(", ")}.`,
  ]);
});

test("a file that was missing at the start stays missing", async () => {
  const site = await lab(suite(1), {
    "SOUL.md": "---\nsections: [personality]\npersonality: late\nskills: [late]\n---\nP",
  });
  await planned(site);
  site.write("prompt/en/personalities/late.md", "LATE");
  mkdirSync(join(site.workspace, "skills/late"));
  site.write("skills/late/SKILL.md", "---\ndescription: LATE\n---\nLATE");
  await site.resume("r");
  await site.run(ONE);
  expect(site.bodies().map((body) => JSON.stringify(body).match(/LATE/g)?.length)).toEqual([undefined, 2]);
});

test("files past the limits are not copied, and a change to one stops the run until it is undone", async () => {
  const large = "x".repeat(MAX_KEPT_FILE_BYTES + 1);
  const many = Array.from({ length: 12 }, (_, at) => [`skills/a/part${at}.md`, "y".repeat(60_000)]);
  const site = await lab(suite(1), {
    "SOUL.md": "---\nskills: [a]\n---\nP",
    "skills/a/SKILL.md": skill("body"),
    "skills/a/large.md": large,
    ...Object.fromEntries(many),
  });
  site.provider.script(({ messages }) =>
    messages.at(-1).role === "tool" ? "ZED" : calls("load_skill", { name: "a", file: "large.md" }),
  );
  const { frozen } = await planned(site);
  expect(Object.keys(frozen?.digests ?? {})).toHaveLength(5);
  expect(JSON.stringify(frozen).length).toBeLessThan(MAX_KEPT_BYTES);
  site.write("skills/a/large.md", "changed");
  expect(await site.resume("r")).toMatchObject({ ...stopped("skills/a/large.md"), progress: { done: 0 } });
  site.write("skills/a/large.md", large);
  expect(await site.resume("r")).toMatchObject({ status: "done", results: { variants: [{ rate: { passed: 1 } }] } });
});

test("a persona that the model itself puts in a team is kept from its first use, also over a resume", async () => {
  const site = await lab(suite(2), { "SOUL.md": "---\ntools: {workflow_run: allow}\n---\nP", "personas/m.md": "OLD" });
  const team = calls("workflow_run", { team: "new", goal: "g", members: [{ id: "m", persona: "m" }] });
  site.provider.script(team, "out", "ZED", { status: 400, body: {} }, team, "out", "ZED");
  const { id } = await site.run(ONE);
  site.write("personas/m.md", "NEW");
  await site.resume(id);
  expect([1, 5].map((at) => site.bodies()[at].messages[0].content)).toEqual(["OLD", "OLD"]);
});

test("texts of one persona that are added later share what was kept, and add nothing", async () => {
  const source = (body) => `---\nsections: [project, personality]\nskills: [a]\n---\n${body}`;
  const site = await lab(suite(1), {
    "SOUL.md": source("One.\nTwo."),
    "AGENTS.md": "OLD",
    "skills/a/SKILL.md": skill("a"),
  });
  const [run, tests] = [openLab(site.app), await loadSuite(site.app.workspace, "s")];
  const before = structuredClone(await freezeFor(run, [await toVariant(run, tests, {})], tests));
  site.write("AGENTS.md", "NEW");
  const edited = await toVariant(run, tests, { source: source("One.") });
  const { messages } = await previewRequest(run, turnFor(edited, [{ role: "user", content: "q" }], run.actor));
  expect(messages[0].content).toMatch(/^(?!.*Two\.).*OLD/s);
  expect(await freezeFor(run, [edited], tests)).toEqual(before);
});

test("a run stops when its provider's address changes, once a reply rests on it", async () => {
  const [site, other] = [await lab(suite(2), {}, { useProvider: false }), await startScriptedProvider()];
  onTestFinished(() => other.close());
  const moveTo = async ({ baseUrl }) => {
    const connection = { provider: "custom", baseUrl, apiKey: "sk-planted", model: "m" };
    await site.app.models.settings.change(settingsChangeSchema.parse({ connection }));
  };
  await moveTo(other);
  const plan = await planned(site, { ...ONE, variants: [{ model: { provider: "custom", model: "m" } }] });
  expect(plan.frozen?.addresses).toEqual({ custom: other.baseUrl });
  await moveTo(site.provider);
  site.provider.script("ZED", { status: 400, body: {} }, "ZED");
  expect(await site.resume("r")).toMatchObject({ status: "done", results: { variants: [{ errors: 1 }] } });
  await moveTo(other);
  expect(await site.resume("r")).toMatchObject(stopped(`began on ${site.provider.baseUrl}`));
  expect(other.requests).toEqual([]);
  await moveTo(site.provider);
  const run = await site.resume("r");
  expect(run).toMatchObject({ status: "done", results: { variants: [{ errors: 0 }] } });
  expect(JSON.stringify(run)).not.toContain("sk-planted");
});

test("a run stops when an MCP server that it may use changes, but not for a new key", async () => {
  const script = fileURLToPath(new URL("../agent/mcp/test-server.mjs", import.meta.url));
  const local = (key, ...more) => ({
    command: process.execPath,
    args: [script, "stdio", "--token", key, `--api-key=${key}`, `postgres://me:${key}@db/x?password=${key}`, ...more],
    env: { KEY: key },
  });
  const site = await lab(suite(2), { "SOUL.md": "---\ntools: {mcp__local: allow}\n---\nP" });
  const save = (mcpServers) => site.write("mcp.json", JSON.stringify({ mcpServers }));
  save({ local: local("planted") });
  site.provider.script("ZED", { status: 400, body: {} }, "ZED");
  const first = await site.run(ONE);
  expect(JSON.stringify(first)).not.toContain("planted");
  for (const servers of [{}, { local: local("planted", "--other") }]) {
    save(servers);
    expect(await site.resume(first.id)).toMatchObject(stopped('"local" in mcp.json'));
  }
  expect(site.bodies()).toHaveLength(2);
  const second = await site.run(ONE);
  expect((await site.call(`/${first.id}/against/${second.id}`))[0].changes).toEqual([
    "What the prompt is built from differs: mcp.json.",
  ]);
  save({ local: local("rotated"), unused: { command: "none" } });
  expect(await site.resume(first.id)).toMatchObject({ status: "done", results: { variants: [{ errors: 0 }] } });
});

test("a stored run goes on with the skill that it holds, and compares with one from before skills were kept", async () => {
  const site = await lab();
  const { store } = site.app.runner;
  for (const name of ["run", "run-frozen"]) {
    const { plan, trials } = JSON.parse(readFileSync(`lib/testing/fixtures/v2/${name}.json`, "utf8"));
    await store.create(name, "owner", plan, "nobody");
    for (const trial of trials) await store.saveTrial(name, trial);
    await store.cancel(name);
  }
  expect(await site.resume("run-frozen")).toMatchObject(stopped("began on https://models.example/v1"));
  const { plan } = await store.get("run-frozen");
  Object.assign(plan.frozen?.addresses ?? {}, { custom: site.provider.baseUrl });
  await store.savePlan("run-frozen", plan);
  site.provider.script(calls("load_skill", { name: "kept" }), "Bo");
  expect(await site.resume("run-frozen")).toMatchObject({ status: "done" });
  expect(site.bodies()[1].messages.at(-1).content).toMatch(/Kept body.*Kept notes/s);
  expect((await site.call("/run/against/run-frozen"))[0].changes[0]).toBe(
    "What the prompt is built from differs: AGENTS.md.",
  );
});
