import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { startTestApp } from "@/lib/testing/test-app";

const post = async (site, path, json) => (await site.fetch(`/api/personas${path}`, { json })).json();
const remove = async (site, id) => (await site.fetch(`/api/personas/${id}`, { method: "DELETE" })).json();

test("adding never overwrites or grants a tool, and every name gives a usable id", async () => {
  const site = await startTestApp();
  const ids = [];
  for (const name of ["PIRATE", "Soul", "白露", "白露", "../up", "CON", "🦊"])
    ids.push((await post(site, "", { name, source: "---\ntools: all\n---\nHi" })).id);
  expect(ids).toEqual(["pirate-2", "soul-2", "白露", "白露-2", "up", "persona-con", "persona"]);
  expect(readFileSync(join(site.workspace, "personas/白露.md"), "utf8")).toBe("---\nname: 白露\n---\nHi");
});

test("a rename keeps comments and versions, and SOUL.md keeps its id", async () => {
  const site = await startTestApp({ files: { "personas/old.md": "---\n# mine\nName: Old\n---\nHi" } });
  const renamed = await post(site, "/old/rename", { name: "New: one" });
  expect(renamed).toMatchObject({ id: "new-one", source: '---\n# mine\nname: "New: one"\n---\nHi' });
  expect(site.app.personas.ids()).not.toContain("old");
  expect(await site.app.versions.list("new-one")).toHaveLength(2);
  expect(await post(site, "/soul/rename", { name: "Sam" })).toMatchObject({ id: "soul", name: "Sam" });
});

test.each([
  ["edited", "Mine"],
  ["only shipped", null],
])("a deleted persona that was %s stays away until undone", async (_case, own) => {
  const site = await startTestApp({ files: { "personas/pirate.md": own } });
  const { source } = site.app.personas.read("pirate");
  const receipt = await remove(site, "pirate");
  expect(site.app.personas.ids()).not.toContain("pirate");
  expect((await site.fetch("/api/personas/pirate")).status).toBe(404);
  await post(site, "/pirate/undelete", receipt);
  expect(site.app.personas.read("pirate").source).toBe(source);
});

test("an undo does not overwrite a newer file, and SOUL.md cannot be deleted", async () => {
  const site = await startTestApp();
  const receipt = await remove(site, "pirate");
  await post(site, "", { name: "Pirate", source: "Newer" });
  expect((await post(site, "/pirate/undelete", receipt)).error.code).toBe("name_taken");
  expect((await remove(site, "SOUL")).error.code).toBe("not_removable");
});

test("a whole folder can be removed and brought back", async () => {
  const { workspace } = (await startTestApp()).app;
  const before = workspace.list("personas");
  const receipt = await workspace.exclusively(() => workspace.remove("personas"));
  expect(workspace.list("personas")).toEqual([]);
  await workspace.exclusively(() => workspace.undoRemove("personas", receipt));
  expect(workspace.list("personas")).toEqual(before);
});
