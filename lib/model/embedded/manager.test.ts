import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import path from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { bundleWorker } from "@/lib/testing/embedded";
import { DEFAULT_FILE, embeddedFixture, fakeGguf, start } from "@/lib/testing/embedded-fixture";

const patiently = { timeout: 20_000 };

test("falls back on a refusal, remembers it, and asks again only when told to", async () => {
  const { models, open, hub } = await embeddedFixture();
  const asked = () => hub.downloads.filter(({ file }) => file === DEFAULT_FILE).length;
  hub.faults[DEFAULT_FILE] = { status: 403 };
  expect((await start(models)).model.role).toBe("tiny");
  expect(await models.state("en")).toMatchObject({ fallbackReason: expect.stringContaining("403"), error: null });

  const restarted = open();
  expect((await start(restarted)).model.role).toBe("tiny");
  expect((await restarted.state("zh")).fallbackReason).toContain("拒绝");
  expect(asked()).toBe(1);

  await restarted.use("test/default");
  expect((await start(restarted)).model.role).toBe("tiny");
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
  expect((await start(models)).model.role).toBe("tiny");
  expect((await models.state("en")).fallbackReason).toContain(word);
  expect(hub.downloads).toHaveLength(1);
});

test("falls back when loading runs out of memory", async () => {
  const { models } = await embeddedFixture({ [DEFAULT_FILE]: fakeGguf("too big") });
  expect((await start(models)).model.role).toBe("tiny");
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
  await expect.poll(() => models.running(), patiently).toMatchObject({ model: { role: "default" } });
});

test("runs two models at once, and restarts one that died", async () => {
  const { models } = await embeddedFixture();
  const [first, second] = await Promise.all([start(models), start(models, "test/better")]);
  // The stand-in dies on its first request.
  await expect(first.counter.count(["a"])).rejects.toMatchObject({ code: "model_stopped" });
  await expect.poll(() => models.running(), patiently).toBeNull();
  expect((await start(models)).apiKey).not.toBe(first.apiKey);
  expect(await start(models, "test/better")).toBe(second);
});

test("deletes a downloaded model, but only forgets a user's own file", async () => {
  const { models, folder, target } = await embeddedFixture();
  await start(models);
  await models.remove("test/default");
  expect([existsSync(target), await models.running()]).toEqual([false, null]);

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
