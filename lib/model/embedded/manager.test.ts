import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { readFile, writeFile } from "node:fs/promises";
import path from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { bundleWorker, drain } from "@/lib/testing/embedded";
import { DEFAULT_FILE, embeddedFixture, fakeGguf, start } from "@/lib/testing/embedded-fixture";
import { startHub } from "@/lib/testing/hub-stand-in";

const FALLBACK_FILE = "test/fallback/model.gguf";
const patiently = { timeout: 20_000 };

test("falls back on a refusal, remembers it, and asks again only when told to", async () => {
  const { models, open, hub } = await embeddedFixture();
  const asked = () => hub.downloads.filter(({ file }) => file === DEFAULT_FILE).length;
  hub.faults[DEFAULT_FILE] = { status: 403 };
  expect((await start(models)).model.role).toBe("fallback");
  expect(await models.state("en")).toMatchObject({ fallbackReason: expect.stringContaining("403"), error: null });

  const restarted = open();
  expect((await start(restarted)).model.role).toBe("fallback");
  expect((await restarted.state("zh")).fallbackReason).toContain("拒绝");
  expect(asked()).toBe(1);

  await restarted.use("test/default");
  expect((await start(restarted)).model.role).toBe("fallback");
  expect(asked()).toBe(2);

  hub.faults[DEFAULT_FILE] = undefined;
  await restarted.use("test/default");
  expect((await start(restarted)).model.role).toBe("default");
  expect((await restarted.state("en")).fallbackReason).toBeNull();
});

test.each([
  ["memory", (spec) => Object.assign(spec, { memoryBytes: 1e18 })],
  ["room", (spec) => Object.assign(spec.source.weights, { bytes: 1e18 })],
])("falls back before downloading when there is too little %s", async (word, enlarge) => {
  const { models, catalogue, hub } = await embeddedFixture();
  enlarge(catalogue.default);
  expect((await start(models)).model.role).toBe("fallback");
  expect((await models.state("en")).fallbackReason).toContain(word);
  expect(hub.downloads).toHaveLength(1);
});

test("falls back when loading runs out of memory", async () => {
  const { models } = await embeddedFixture({ [DEFAULT_FILE]: fakeGguf("too big") });
  expect((await start(models)).model.role).toBe("fallback");
});

test("takes the tiny model last, and then offers nothing that has just failed", async () => {
  const { models, hub } = await embeddedFixture();
  hub.faults[DEFAULT_FILE] = hub.faults[FALLBACK_FILE] = { status: 403 };
  expect((await start(models)).model.role).toBe("tiny");
  expect(await models.state("en")).toMatchObject({ current: { role: "tiny" }, offer: null, error: null });
  await models.use("test/fallback");
  expect((await start(models)).model.role).toBe("tiny");
});

test("someone who fell back on the tiny model in version 1 keeps it, and is offered the better one", async () => {
  const { models, settings, hub } = await embeddedFixture();
  await settings.set("embedded", { version: 1, chosen: null, fallback: ["No.", "不。"], custom: ["test/fallback"] });
  expect((await start(models)).model.role).toBe("tiny");
  const { offer, fallbackReason, models: listed } = await models.state("zh");
  expect([offer.id, fallbackReason, listed.length, hub.downloads.length]).toEqual(["test/fallback", "不。", 4, 1]);
  await models.use(offer.id);
  expect((await start(models)).model.role).toBe("fallback");
  expect((await models.state("en")).offer).toBeNull();
});

test("opens the sample of version 2", async () => {
  const { open, settings } = await embeddedFixture();
  const sample = new URL("../../testing/fixtures/v2/embedded-preferences.json", import.meta.url);
  await settings.set("embedded", JSON.parse(await readFile(sample, "utf8")));
  expect(await open({ env: { HF_ENDPOINT: "" } }).state("en")).toMatchObject({
    current: { role: "fallback" },
    fallbackReason: "The hub refused it.",
    mirror: { address: "https://mirror.example.com" },
  });
});

test("on request the tiny model answers until the large one is ready, though not a patient caller", async () => {
  const { models, hub } = await embeddedFixture();
  hub.faults[DEFAULT_FILE] = { status: 403 };
  hub.faults[FALLBACK_FILE] = { holdAfter: 1000 };
  const waiting = start(models);
  const patient = drain(models.start(undefined, new AbortController().signal, { patient: true }));
  const arrived = { meanwhile: "offered", activity: { model: "fallback", received: 1000 } };
  await expect.poll(() => models.state("en"), patiently).toMatchObject(arrived);
  models.answerNow();
  models.answerNow();
  expect([(await waiting).model.role, (await start(models)).model.role]).toEqual(["tiny", "tiny"]);
  expect(await models.state("en")).toMatchObject({ ...arrived, meanwhile: "answering" });
  expect((await models.next()).model.role).toBe("tiny");

  hub.release();
  expect((await patient).result.model.role).toBe("fallback");
  expect((await start(models)).model.role).toBe("fallback");
  expect((await models.state("en")).meanwhile).toBeNull();
});

test("a saved mirror retries a failed download, outlives a restart, and yields to HF_ENDPOINT", async () => {
  const { models: fixed, open, hub, files } = await embeddedFixture();
  const mirror = await startHub(files);
  onTestFinished(mirror.close);
  hub.faults[DEFAULT_FILE] = { status: 503 };
  const models = open({ env: { HF_ENDPOINT: "" } });
  await models.useMirror(hub.url);
  await expect(start(models)).rejects.toMatchObject({ code: "hub_unreachable" });
  await expect(models.useMirror("ftp://mirror")).rejects.toThrow("http or https");
  await models.useMirror(` ${mirror.url}/ `);
  await expect.poll(async () => (await models.next()).running?.model.role, patiently).toBe("default");
  expect((await open({ env: { HF_ENDPOINT: "" } }).state("en")).mirror.address).toBe(mirror.url);
  await expect(fixed.useMirror(mirror.url)).rejects.toThrow("HF_ENDPOINT");
});

test("refuses a size of the prompt cache that is no number", async () => {
  const { open } = await embeddedFixture();
  expect(() => open({ env: { SOULSCOPE_PROMPT_CACHE_MB: "2 GB" } })).toThrow("whole number of megabytes");
  const { promptCache } = await open({ env: { SOULSCOPE_PROMPT_CACHE_MB: " 500 " } }).state("en");
  expect(promptCache).toEqual({ bytes: 0, maxBytes: 5e8 });
});

test("never swaps a model that was named", async () => {
  const { models, open, hub } = await embeddedFixture();
  hub.faults[DEFAULT_FILE] = { status: 403 };
  const fixed = open({ env: { SOULSCOPE_EMBEDDED_MODEL: "test/default" } });
  await expect(start(fixed)).rejects.toMatchObject({ code: "hub_refused" });
  await expect(fixed.use("test/tiny")).rejects.toMatchObject({ code: "model_fixed" });
  await expect(start(models, "test/default")).rejects.toMatchObject({ code: "hub_refused" });
  await models.use("test/better");
  await models.use("test/default");
  await expect(start(models)).rejects.toMatchObject({ code: "hub_refused" });
});

test("a hub that is down is no refusal, and Retry gets the default", async () => {
  const { models, hub } = await embeddedFixture();
  hub.faults[DEFAULT_FILE] = { status: 503 };
  await expect(start(models)).rejects.toMatchObject({ code: "hub_unreachable" });
  expect(await models.state("en")).toMatchObject({ fallbackReason: null, error: { code: "hub_unreachable" } });
  hub.faults[DEFAULT_FILE] = undefined;
  await models.use();
  expect(await models.state("en")).toMatchObject({ activity: { type: "status" }, error: null });
  await expect.poll(async () => (await models.next()).running, patiently).toMatchObject({ model: { role: "default" } });
});

test("runs two models at once, and restarts one that died", async () => {
  const { models } = await embeddedFixture();
  const [first, second] = await Promise.all([start(models), start(models, "test/better")]);
  // The stand-in dies on its first request.
  await expect(first.counter.count(["a"])).rejects.toMatchObject({ code: "model_stopped" });
  await expect.poll(async () => (await models.next()).running, patiently).toBeNull();
  expect((await start(models)).apiKey).not.toBe(first.apiKey);
  expect(await start(models, "test/better")).toBe(second);
});

test("deletes a downloaded model, but only forgets a user's own file", async () => {
  const { models, folder, target } = await embeddedFixture();
  await start(models);
  await models.remove("test/default");
  expect([existsSync(target), (await models.next()).running]).toEqual([false, null]);

  const own = path.join(folder, "my model.gguf");
  await expect(models.use(own)).rejects.toMatchObject({ code: "model_file_missing" });
  await writeFile(own, fakeGguf());
  await models.use(`"${own}"`);
  expect((await start(models)).model).toMatchObject({ id: own, name: "my model", removable: false });
  await models.remove(own);
  expect(existsSync(own)).toBe(true);
  expect((await models.state("en")).current.role).toBe("default");
});

test.each(["..", "../..", "owner/..", "a b", "https://example.com/m.gguf"])("refuses the name %s", async (id) => {
  const { models, open } = await embeddedFixture();
  await expect(models.remove(id)).rejects.toMatchObject({ code: "model_name" });
  expect((await open({ env: { SOULSCOPE_EMBEDDED_MODEL: id } }).state("en")).error.code).toBe("model_name");
});

test("says how to install node-llama-cpp where it is missing, before any download", async () => {
  const { open, folder, hub } = await embeddedFixture();
  const models = open({ workerPath: await bundleWorker(folder) });
  await expect(start(models)).rejects.toThrow("npm install --include=optional");
  expect(hub.downloads).toEqual([]);
});

test("the model's process ends when its parent's channel closes", async () => {
  const { folder } = await embeddedFixture();
  const keepAlive = "--import=data:text/javascript,setInterval(()=>{},1000)";
  const child = spawn(process.execPath, [keepAlive, await bundleWorker(folder)], { stdio: [0, 1, 2, "ipc"] });
  onTestFinished(() => void child.kill());
  child.send({ type: "check" });
  await once(child, "message");
  const exit = vi.fn();
  child.once("exit", exit).disconnect();
  await expect.poll(() => exit, patiently).toHaveBeenCalled();
});
