import fs from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { startTestApp } from "@/lib/testing/test-app";

const MIRA = "---\nname: Mira\n---\nFirst.";

/** A site with Mira, who has two versions and a memory. */
async function withMira(files = {}) {
  const site = await startTestApp({ files: { "personas/mira.md": "Draft.", ...files } });
  const call = async (path: string, json?: unknown, method?: string) =>
    (await site.fetch(`/api/${path}`, { json, ...(method && { method }) })).json();
  await call("personas/mira", { source: MIRA, version: (await call("personas/mira")).version }, "PUT");
  await call("personas/mira/memories", { text: "Likes figs" });
  return {
    ...site,
    call,
    file: (name: string) => join(site.workspace, name),
    remove: async (id: string) => (await call(`personas/${id}`, undefined, "DELETE")).receipt,
    pastOf: async (id: string) => ({
      versions: (await call(`personas/${id}/history`)).length,
      memories: (await call(`personas/${id}/memories`)).memories.map(({ text }) => text),
    }),
  };
}
const OWN = { versions: 2, memories: ["Likes figs"] };
const CLEAN = { versions: 1, memories: [] };
const question = (persona: string) => ({ persona, messages: [{ role: "user", content: "Hi" }] });

test("teams, suites, memories and callers follow a rename, and the old id starts clean", async () => {
  const { call, file, pastOf } = await withMira({
    "teams/pair.yaml": "mode: council\r\nmembers:\r\n  - {id: a, persona: mira} # lead\r\n",
    "suites/manners.yaml": "persona: Mira\ntests: [Hi]\n",
  });
  await call("personas/mira/rename", { name: "Nova" });
  await call("personas/nova/rename", { name: "Vega" });
  expect(fs.readFileSync(file("teams/pair.yaml"), "utf8")).toBe(
    "mode: council\r\nmembers:\r\n  - {id: a, persona: vega} # lead\r\n",
  );
  expect(await call("suites")).toContainEqual(expect.objectContaining({ name: "manners", persona: "vega" }));
  expect(await pastOf("vega")).toEqual({ ...OWN, versions: 4 });
  expect((await call("preview", question("mira"))).persona).toMatchObject({ id: "vega", name: "Vega" });
  expect((await call("personas/mira")).error).toMatchObject({
    code: "persona_missing",
    details: { renamedTo: "vega" },
  });
  expect(await call("persona-trash")).toEqual([]);

  await call("personas", { name: "Mira", source: MIRA });
  expect(await pastOf("mira")).toEqual(CLEAN);
  expect((await call("preview", question("mira"))).persona.id).toBe("mira");
  await call("personas/mira", undefined, "DELETE");
  expect((await call("preview", question("mira"))).error.code).toBe("persona_missing");
});

test("a shipped suite follows a shipped persona, though the workspace has a copy of neither", async () => {
  const { call, app } = await withMira({ "personas/pirate.md": null, suites: null });
  fs.writeFileSync(join(app.workspace.shippedDir, "suites/sea.yaml"), "persona: pirate\ntests: [Hi]\n");
  await call("personas/pirate/rename", { name: "Flint" });
  expect(await call("suites")).toContainEqual(expect.objectContaining({ name: "sea", persona: "flint" }));
  expect(app.personas.ids()).not.toContain("pirate");
});

test.each(["on the site", "on disk"])(
  "after a deletion %s, a new persona with the same text starts clean",
  async (how) => {
    const { call, file, pastOf, remove } = await withMira();
    if (how === "on disk") fs.unlinkSync(file("personas/mira.md"));
    else await remove("mira");
    expect(await call("personas/mira/versions")).toHaveLength(2);
    await call("personas", { name: "Mira", source: MIRA });
    expect(await pastOf("mira")).toEqual(CLEAN);
  },
);

test("a rename onto the id of a file that was deleted on disk takes nothing of it", async () => {
  const { call, file, pastOf } = await withMira({ "personas/other.md": "Other." });
  fs.unlinkSync(file("personas/mira.md"));
  await call("personas/other/rename", { name: "Mira" });
  expect(await pastOf("mira")).toEqual({ versions: 2, memories: [] });
});

test("each of two deleted namesakes comes back with its own past", async () => {
  const { call, pastOf, remove } = await withMira();
  const first = await remove("mira");
  await call("personas", { name: "Mira", source: MIRA });
  await call("personas/mira/memories", { text: "Likes tea" });
  const second = await remove("mira");
  expect(await call("persona-trash")).toMatchObject([
    { receipt: second },
    { id: "mira", name: "Mira", receipt: first },
  ]);

  expect(await call("personas/mira/undelete", { receipt: first, beside: true })).toEqual({ id: "mira" });
  expect(await call("personas/mira/undelete", { receipt: second, beside: true })).toEqual({ id: "mira-2" });
  expect((await call("personas/mira/undelete", { receipt: second, beside: true })).error.code).toBe("not_in_trash");
  expect([await pastOf("mira"), await pastOf("mira-2")]).toEqual([OWN, { versions: 1, memories: ["Likes tea"] }]);
  expect(await call("persona-trash")).toEqual([]);
});

test("a file that is put back by hand gets its past back, and another text does not", async () => {
  const { file, pastOf, remove } = await withMira();
  await remove("mira");
  fs.writeFileSync(file("personas/mira.md"), "A stranger.");
  expect(await pastOf("mira")).toEqual(CLEAN);
  await remove("mira");
  fs.writeFileSync(file("personas/mira.md"), MIRA);
  expect(await pastOf("mira")).toEqual(OWN);
});

test("emptying the trash takes files, versions and memories, and only of those named", async () => {
  const { app, call, file, remove } = await withMira();
  const [mira, pirate] = [await remove("mira"), await remove("pirate")];
  await call("persona-trash/purge", { receipts: [mira, "../personas"] });
  expect(await call("persona-trash")).toMatchObject([{ name: "Captain Flint" }]);
  expect(fs.readdirSync(file(".trash")).sort()).toEqual([".gitignore", pirate]);
  expect(await app.db.selectFrom("memories").selectAll().execute()).toEqual([]);
  expect(await app.versions.lastShelf("mira")).toBeUndefined();
});

test("restoring one persona with another's receipt leaves that other in the trash", async () => {
  const { call, remove } = await withMira();
  const [receipt] = [await remove("mira"), await remove("pirate")];
  await call("personas/pirate/undelete", { receipt });
  expect(await call("persona-trash")).toContainEqual(expect.objectContaining({ id: "mira" }));
});

test("a copy that is asked for twice at once is made once", async () => {
  const { call } = await withMira();
  const copy = async (body) => (await call("personas/mira/duplicate", { name: "Twin", ...body })).id;
  expect(await Promise.all([copy({ once: true }), copy({ once: true })])).toEqual(["twin", "twin"]);
  expect([await copy({ once: true, source: "Unsaved." }), await copy({})]).toEqual(["twin-2", "twin-3"]);
});

test.each([
  ["a deletion", "personas/mira", undefined, "DELETE"],
  ["a file in a new folder", "suites/new", { source: "tests: [Hi]" }, "PUT"],
])("in a read-only workspace, %s says so", async (_name, path, json, method) => {
  const { call, file } = await withMira({ suites: null });
  // As Node has it: only its recursive call hides the real fault.
  const refuse = vi.spyOn(fs, "mkdirSync").mockImplementation((_dir, options) => {
    const code = typeof options === "object" && options?.recursive ? "ENOENT" : "EROFS";
    throw Object.assign(new Error(code), { code });
  });
  onTestFinished(() => refuse.mockRestore());
  expect((await call(path, json, method)).error.code).toBe("read_only");
  expect(fs.readFileSync(file("personas/mira.md"), "utf8")).toBe(MIRA);
});

test("a stored log of moves is read", async () => {
  const log = fs.readFileSync(new URL("../testing/fixtures/v2/persona-moves.json", import.meta.url), "utf8");
  const { app, call } = await withMira({ ".persona-moves.json": log });
  expect(await call("persona-moves")).toEqual(JSON.parse(log).moves);
  expect(["old-name", "gone"].map((id) => app.personas.currentId(id))).toEqual(["mira", "gone"]);
});
