import { join } from "node:path";
import Sqlite from "libsql";
import { expect, onTestFinished, test } from "vitest";
import { override } from "@/lib/testing/overrides";
import { startTestApp } from "@/lib/testing/test-app";
import { DATABASE_PATIENCE } from "./busy";

/** A site, and another program's connection to its file, which sees only what is committed. */
async function shared() {
  const site = await startTestApp();
  const other = new Sqlite(join(site.data, "soulscope.db"));
  onTestFinished(() => void other.close());
  const { db } = site.app;
  return {
    site,
    db,
    other,
    put: (key: string, through = db) => through.insertInto("settings").values({ actor: "test", key, value: "1" }),
    keys: () => other.prepare("select key from settings where actor = 'test' order by key").pluck().all(),
    count: (table: string) => other.prepare(`select count(*) from ${table}`).pluck().all()[0],
  };
}

test("after writes were refused for another program's lock, what is acknowledged is committed", async () => {
  override(DATABASE_PATIENCE, { waitMs: 0 });
  const { site, db, other, put, keys, count } = await shared();
  const create = () => site.fetch("/api/classes", { json: { title: "Class" } });
  other.exec("BEGIN IMMEDIATE");
  const refused = await create();
  expect([refused.status, (await refused.json()).error.code]).toEqual([503, "database_busy"]);
  await expect(put("a").returning("key").execute()).rejects.toThrow("Another program");
  await expect(db.transaction().execute((step) => put("b", step).execute())).rejects.toThrow("Another program");
  other.exec("COMMIT");

  expect((await create()).status).toBe(200);
  expect((await site.fetch("/api/personas/soul/memories", { json: { text: "Figs" } })).status).toBe(200);
  expect([count("classes"), count("memories"), keys()]).toEqual([1, 1, []]);
});

test("while a write waits for the lock, the server answers and reads, and an idle patrol asks for none", async () => {
  const { site, other, put, keys } = await shared();
  other.exec("BEGIN IMMEDIATE");
  const writing = put("waited").execute();
  for (const path of ["/api/health", "/api/classes"]) expect((await site.fetch(path)).status).toBe(200);
  expect(await site.app.runner.store.claimAbandoned("me")).toEqual([]);
  other.exec("COMMIT");
  await writing;
  expect(keys()).toEqual(["waited"]);
});

test("a statement that fails in any other way spoils no later write", async () => {
  const { put, keys } = await shared();
  await put("a").execute();
  await expect(put("a").execute()).rejects.toThrow("UNIQUE");
  await expect(put("a").returning("key").execute()).rejects.toThrow("UNIQUE");
  await put("b").execute();
  expect(keys()).toEqual(["a", "b"]);
});

test("a transaction that fails takes no one else's write with it, and nobody reads its rows", async () => {
  const { db, put, keys } = await shared();
  let meanwhile: Promise<unknown[]> | undefined;
  const failing = db.transaction().execute(async (step) => {
    await put("undone", step).execute();
    const reading = db.selectFrom("settings").select("key").where("actor", "=", "test").execute();
    meanwhile = Promise.all([reading, put("kept").execute()]);
    await new Promise(setImmediate);
    throw new Error("failed");
  });
  await expect(failing).rejects.toThrow("failed");
  expect((await meanwhile)?.[0]).toEqual([]);
  expect(keys()).toEqual(["kept"]);
});
