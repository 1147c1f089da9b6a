import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { readdir, readFile, writeFile } from "node:fs/promises";
import { hostname } from "node:os";
import path from "node:path";
import { expect, test } from "vitest";
import { drain } from "@/lib/testing/embedded";
import { DEFAULT_FILE, embeddedFixture, fakeGguf, start } from "@/lib/testing/embedded-fixture";
import type { EmbeddedModels } from "./types";

const HALF = 100_000;
const reachesHalf = (models: EmbeddedModels) =>
  expect.poll(async () => (await models.state("en")).activity, { timeout: 20_000 }).toMatchObject({ received: HALF });

test("downloads nothing until asked, then reports each phase", async () => {
  const { models, hub, files, target } = await embeddedFixture();
  expect((await models.state("en")).current).toMatchObject({ role: "default", bytes: 200_004, ready: false });
  expect((await models.next()).running).toBeNull();
  expect(hub.downloads).toEqual([]);

  const { events, result } = await drain(models.start(undefined, new AbortController().signal));
  expect([...new Set(events.map((event) => event.phase))]).toEqual(["download", "verify", "load"]);
  expect((await readFile(target)).equals(files[DEFAULT_FILE])).toBe(true);
  expect(await readdir(path.dirname(target))).toEqual([path.basename(target)]);
  expect((await models.next()).running).toBe(result);
  expect(await models.state("en")).toMatchObject({ current: { ready: true }, activity: null, error: null });
});

test("resumes by itself when the connection drops", async () => {
  const { models, hub, files, target } = await embeddedFixture();
  hub.faults[DEFAULT_FILE] = { holdAfter: HALF };
  const waiter = start(models);
  await reachesHalf(models);
  hub.faults[DEFAULT_FILE] = undefined;
  hub.drop();
  await waiter;
  expect(hub.downloads.map(({ offset }) => offset)).toEqual([0, HALF]);
  expect((await readFile(target)).equals(files[DEFAULT_FILE])).toBe(true);
});

test.each([
  ["resumes", false, HALF],
  ["starts over where the hub ignores Range", true, 0],
])("after a cancel and a restart it %s", async (_name, ignoreRange, offset) => {
  const { models, open, hub, files, target } = await embeddedFixture();
  hub.faults[DEFAULT_FILE] = { holdAfter: HALF };
  const waiter = start(models);
  await reachesHalf(models);
  models.cancel();
  await expect(waiter).rejects.toMatchObject({ code: "download_cancelled" });
  expect(await models.state("en")).toMatchObject({ current: { ready: false }, activity: null, error: null });

  hub.faults[DEFAULT_FILE] = { ignoreRange };
  await start(open());
  expect(hub.downloads.at(-1).offset).toBe(offset);
  expect((await readFile(target)).equals(files[DEFAULT_FILE])).toBe(true);
});

test("deletes a download with a bad checksum, and a retry starts afresh", async () => {
  const { models, hub, target } = await embeddedFixture();
  hub.faults[DEFAULT_FILE] = { corrupt: true };
  await expect(start(models)).rejects.toMatchObject({ code: "model_checksum" });
  expect(existsSync(target)).toBe(false);
  expect((await models.state("zh")).error.message).toContain("校验和");
  hub.faults[DEFAULT_FILE] = undefined;
  await start(models);
  expect(hub.downloads.map(({ offset }) => offset)).toEqual([0, 0]);
});

test("waiters share one download and one process, and one leaving does not stop the rest", async () => {
  const { models, hub } = await embeddedFixture();
  hub.faults[DEFAULT_FILE] = { holdAfter: HALF };
  const leaving = new AbortController();
  const [first, second, third] = [
    start(models, undefined, leaving.signal),
    start(models),
    start(models, "test/default"),
  ];
  await reachesHalf(models);
  leaving.abort(new Error("left"));
  await expect(first).rejects.toThrow("left");
  hub.release();
  expect(await second).toBe(await third);
  expect(hub.downloads).toHaveLength(1);
});

test("a second site on the same folder shows the first one's progress and uses its file", async () => {
  const { models, open, hub } = await embeddedFixture();
  hub.faults[DEFAULT_FILE] = { holdAfter: HALF };
  const sites = [models, open()];
  const waiters = sites.map((site) => start(site));
  await Promise.all(sites.map(reachesHalf));
  hub.release();
  await Promise.all(waiters);
  expect(hub.downloads).toHaveLength(1);
});

test("takes over the lock of a process that died", async () => {
  const { models, target } = await embeddedFixture();
  await writeFile(`${path.dirname(target)}.lock`, `${spawnSync(process.execPath, ["-v"]).pid}@${hostname()}`);
  expect((await start(models)).model.ready).toBe(true);
});

test("picks a GGUF from a repository, checks it against the hub's checksum, and refuses other formats", async () => {
  const wanted = "some/repo/m-Q4_K_M.gguf";
  const { models, hub } = await embeddedFixture({
    "some/repo/m-F16.gguf": fakeGguf(),
    [wanted]: fakeGguf(),
    "some/checkpoint/model.safetensors": Buffer.from("weights"),
    "some/page/m.gguf": Buffer.from("<html>"),
  });
  hub.faults[wanted] = { corrupt: true };
  await expect(start(models, "some/repo")).rejects.toMatchObject({ code: "model_checksum" });
  hub.faults[wanted] = undefined;
  expect((await start(models, "some/repo")).model).toMatchObject({ role: "custom", bytes: 200_004 });
  expect(hub.downloads.map(({ file }) => file)).toEqual([wanted, wanted]);
  await expect(start(models, "some/checkpoint")).rejects.toMatchObject({ code: "model_needs_gguf" });
  await expect(start(models, "some/page/m.gguf")).rejects.toMatchObject({ code: "model_needs_gguf" });
});

test("names SOULSCOPE_MODELS when the folder cannot be written", async () => {
  const { open, folder } = await embeddedFixture();
  const file = path.join(folder, "a file");
  await writeFile(file, "");
  await expect(start(open({ env: { SOULSCOPE_MODELS: file } }))).rejects.toThrow("SOULSCOPE_MODELS");
});
