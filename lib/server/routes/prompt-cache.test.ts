import { mkdirSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { cacheSettings, ownerOf, PromptCache } from "@/lib/model/embedded/prompt-cache";
import { joinAs, question, TOKEN, teacherAt } from "@/lib/testing/classroom";
import { startTestApp } from "@/lib/testing/test-app";

test("deleting a chat, a student or a class deletes their states and nobody else's", async () => {
  const { url, data } = await startTestApp({ env: { SOULSCOPE_TOKEN: TOKEN } });
  const teacher = teacherAt(url);
  const { id, code } = await teacher.json("/api/classes", { json: { title: "c" } });
  const [ann, bo, cy] = await Promise.all(["ann", "bo", "cy"].map((name) => joinAs(url, code, name)));
  const cache = new PromptCache(cacheSettings(data, {}));
  mkdirSync(cache.settings.folder, { recursive: true });
  for (const [name, actor] of Object.entries({ owner: "owner", ann: ann.id, bo: bo.id, cy: cy.id })) {
    writeFileSync(cache.entry("model", ownerOf(actor), `${name}`).file, "state");
    writeFileSync(cache.entry("model", ownerOf(actor, "对话/1"), `${name}_chat`).file, "state");
  }
  const after = async (who, path: string) => {
    for (const _twice of [1, 2]) await who(path, { method: "DELETE" });
    return (await cache.list()).map(({ content }) => content).sort();
  };
  const chat = `/api/prompt-cache/${encodeURIComponent("对话/1")}`;
  expect(await after(ann, chat)).toEqual(["ann", "bo", "bo_chat", "cy", "cy_chat", "owner", "owner_chat"]);
  expect(await after(teacher, chat)).toEqual(["ann", "bo", "bo_chat", "cy", "cy_chat", "owner"]);
  expect(await after(teacher, `/api/classes/other/students/owner`)).toContain("owner");
  expect(await after(teacher, `/api/classes/${id}/students/${bo.id}`)).toEqual(["ann", "cy", "cy_chat", "owner"]);
  expect(await after(teacher, `/api/classes/${id}`)).toEqual(["owner"]);
  expect((await teacher.json("/api/embedded")).promptCache.bytes).toBe(5);
  expect(await after(teacher, "/api/prompt-cache")).toEqual([]);
});

test.each([true, false])(
  "reading ahead calls no provider and starts no download (provider: %s)",
  async (useProvider) => {
    const { fetch, provider } = await startTestApp({ useProvider });
    expect((await fetch("/api/read-ahead", question("?"))).status).toBe(200);
    expect(provider.requests).toEqual([]);
    expect(await (await fetch("/api/embedded")).json()).toMatchObject({ activity: null, error: null });
  },
);
