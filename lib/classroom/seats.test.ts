import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import Sqlite from "libsql";
import { expect, onTestFinished, test } from "vitest";
import { openStorage } from "@/lib/db/open";
import { caller, joinAs, question, TOKEN, teacherAt } from "@/lib/testing/classroom";
import { readEvents } from "@/lib/testing/events";
import { override } from "@/lib/testing/overrides";
import { openDevice } from "@/lib/testing/sync-devices";
import { startTestApp } from "@/lib/testing/test-app";
import { reserve } from "./budget";
import { getClass } from "./classes";
import { expireReservations, RESERVATIONS } from "./reservations";
import { addStudent, MAX_STUDENTS } from "./seating";

async function openClass() {
  const site = await startTestApp({ env: { SOULSCOPE_TOKEN: TOKEN }, files: { "SOUL.md": "START" } });
  const teacher = teacherAt(site.url);
  const { id, code } = await teacher.json("/api/classes", { json: { title: "Class" } });
  const path = `/api/classes/${id}`;
  const board = () => teacher.json(path);
  return {
    ...site,
    teacher,
    id,
    code,
    path,
    board,
    join: (name) => joinAs(site.url, code, name),
    names: async () => (await board()).students.map(({ nickname }) => nickname),
  };
}

/** The database's files that hold this text. */
const holding = (data, text) =>
  readdirSync(data).filter((name) => name.startsWith("soulscope.db") && readFileSync(join(data, name)).includes(text));

test("a student who leaves frees their row and nickname, unless the class has ended", async () => {
  const room = await openClass();
  const ann = await room.join("Ann");
  for (const _ of [1, 2]) expect((await ann("/api/join", { method: "DELETE" })).ok).toBe(true);
  expect([await room.names(), (await ann("/api/class")).status]).toEqual([[], 401]);
  const again = await room.join("Ann");
  await room.teacher(room.path, { method: "PUT", json: { status: "ended" } });
  await again("/api/join", { method: "DELETE" });
  expect(await room.names()).toEqual(["Ann"]);
});

test("a browser has one seat in a class, and its row in an earlier class stays", async () => {
  const room = await openClass();
  const [ann] = [await room.join("Ann"), await room.join("Bo")];
  const rejoin = (code, nickname) => ann("/api/join", { json: { code, nickname } });
  expect((await (await rejoin(room.code, "ann")).json()).actor.id).toBe(ann.id);
  expect((await rejoin(room.code, "Bo")).status).toBe(409);
  const next = await room.teacher.json("/api/classes", { json: { title: "Next" } });
  expect((await (await rejoin(next.code, "Ann")).json()).actor.id).not.toBe(ann.id);
  expect((await room.names()).sort()).toEqual(["Ann", "Bo"]);
  await rejoin(room.code, "Annie");
  expect((await room.names()).sort()).toEqual(["Annie", "Bo"]);
});

test("a former student can ask whether their class still exists", async () => {
  const room = await openClass();
  const seat = await (await room.join("Ann")).json("/api/class/seat");
  expect(seat).toMatchObject({ class: room.id, title: "Class", nickname: "Ann", source: "START" });
  const exists = async (id) => (await caller(room.url).json(`/api/join?class=${id}`)).exists;
  expect([await exists(room.id), await exists("%00")]).toEqual([true, false]);
  await room.teacher(room.path, { method: "DELETE" });
  expect(await exists(room.id)).toBe(false);
});

test("a nickname must be seen, and what is not seen tells no two apart", async () => {
  const room = await openClass();
  for (const name of ["\u200b", "\u200d\u2060", "\u3164", "\uffa0", "\u2800", "\u00ad \ufe0f", "\u0301", "\u{e0041}"])
    await expect(room.join(name), JSON.stringify(name)).rejects.toThrow("cannot be seen");
  const kept = ["Ann Lee", "👩\u200d🔬", "علی\u200cرضا", "स्त्री"];
  for (const name of [...kept, `Z${"\u0301".repeat(25)}`]) await room.join(name);
  for (const name of ["A\u200bnn Lee", "Ann \u200b Lee\u3164", "ＡＮＮ lee"])
    await expect(room.join(name)).rejects.toThrow("nickname_taken");
  expect((await room.names()).sort()).toEqual([...kept, `Z${"\u0301".repeat(4)}`].sort());
});

test("students who join at once never pass the cap", async () => {
  const { app, id } = await openClass();
  const room = await getClass(app.db, id);
  const joins = Array.from({ length: MAX_STUDENTS + 20 }, (_, at) => addStudent(app.db, room, `s${at}`));
  const refused = (await Promise.allSettled(joins)).flatMap(({ reason }) => reason?.code ?? []);
  expect(refused).toEqual(Array(20).fill("class_full"));
});

test("nothing of a removed student or a deleted class stays in the database's files", async () => {
  const room = await openClass();
  const students = await Promise.all(Array.from({ length: 30 }, (_, at) => room.join(`nickname-${at}-`)));
  for (const student of students.slice(0, 5)) {
    const { version } = await student.json("/api/personas/soul");
    await student("/api/personas/soul", { method: "PUT", json: { source: "own-words ".repeat(900), version } });
    await readEvents(student("/api/chat", question("q")));
  }
  expect(holding(room.data, "nickname-0-")).toContain("soulscope.db-wal");
  await room.teacher(`${room.path}/students/${students[0].id}`, { method: "DELETE" });
  expect(holding(room.data, "nickname-0-")).toEqual([]);
  await room.teacher(room.path, { method: "DELETE" });
  for (const text of ["nickname-", "own-words", room.code]) expect(holding(room.data, text)).toEqual([]);
});

test("nor of an erased chat, or an erased copy", async () => {
  const { teacher, data } = await openClass();
  const device = await openDevice(teacher);
  await device.say("one", "first-secret");
  await device.say("two", "second-secret");
  await device.sync();
  expect(holding(data, "first-secret")).not.toEqual([]);
  await device.erase("one");
  await device.sync();
  expect([holding(data, "first-secret"), holding(data, "second-secret")]).toEqual([[], ["soulscope.db"]]);
  await teacher("/api/sync", { method: "DELETE" });
  expect(holding(data, "second-secret")).toEqual([]);
});

test("another program that is reading puts the clean-up off, and not the deletion", async () => {
  const room = await openClass();
  await room.join("nickname-");
  const other = new Sqlite(join(room.data, "soulscope.db"));
  onTestFinished(() => other.close());
  other.exec("BEGIN; SELECT count(*) FROM students;");
  expect((await room.teacher(room.path, { method: "DELETE" })).ok).toBe(true);
  expect(holding(room.data, "nickname-")).not.toEqual([]);
  other.exec("COMMIT");
  await expect.poll(() => holding(room.data, "nickname-"), { timeout: 5000 }).toEqual([]);
});

test("closing the database leaves nothing of any deleted row", async () => {
  const folder = join((await startTestApp()).data, "other");
  const { db, close } = await openStorage(folder, undefined);
  await db.insertInto("settings").values({ actor: "a", key: "k", value: "old-key" }).execute();
  await db.deleteFrom("settings").execute();
  await close();
  expect(holding(folder, "old-key")).toEqual([]);
});

test("a reservation that nobody renews is given back once, and a late reply is still charged once", async () => {
  const room = await openClass();
  const { db } = room.app;
  const settle = await reserve(db, (await room.join("Ann")).id, 756);
  expect(await expireReservations(db)).toEqual([]);
  expect(await room.board()).toMatchObject({ spent: 756, students: [{ spent: 756 }] });
  await db
    .updateTable("reservations")
    .set({ held_until: Date.now() - 1 })
    .execute();
  await Promise.all([expireReservations(db), expireReservations(db)]);
  expect(await room.board()).toMatchObject({ spent: 0, students: [{ spent: 0 }] });
  await Promise.all([settle(18), settle(18)]);
  expect(await room.board()).toMatchObject({ spent: 18, students: [{ spent: 18 }] });
});

test("a server gives back what a dead one held, and renews what it holds itself", async () => {
  override(RESERVATIONS, { leaseMs: 600 });
  const room = await openClass();
  const { db } = room.app;
  const { id } = await room.join("Ann");
  const settle = await reserve(db, id, 100);
  // As a server leaves it that dies at this point.
  const dead = { id: "dead", class: room.id, student: id, tokens: 500, held_until: Date.now() + 700 };
  await db.insertInto("reservations").values(dead).execute();
  for (const table of ["classes", "students"]) await db.updateTable(table).set({ spent: 600 }).execute();
  await expect.poll(room.board, { timeout: 5000 }).toMatchObject({ spent: 100, students: [{ spent: 100 }] });
  await settle(0);
});
