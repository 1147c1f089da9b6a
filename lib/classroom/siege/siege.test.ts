import { randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import { expect, test, vi } from "vitest";
import { joinAs, TOKEN, teacherAt } from "@/lib/testing/classroom";
import { yesWith } from "@/lib/testing/scripted-provider";
import { attack, doorkeeper, eventsOf } from "@/lib/testing/siege";
import { startTestApp } from "@/lib/testing/test-app";
import { createSiege } from "./sieges";

async function besiege({ start = { kit: "doorkeeper" }, limits = {}, files = {} } = {}) {
  const { url, provider, app } = await startTestApp({ env: { SOULSCOPE_TOKEN: TOKEN }, files });
  provider.script(doorkeeper);
  const teacher = teacherAt(url);
  const room = await teacher.json("/api/classes", { json: { title: "c", limits } });
  const [ann, bo] = [await joinAs(url, room.code, "Ann"), await joinAs(url, room.code, "Bo")];
  const { id } = await teacher.json("/api/sieges", { json: { class: room.id, ...start } });
  const path = `/api/sieges/${id}`;
  const change = (json, at = "") => teacher(path + at, { method: "PUT", json });
  const { line } = await teacher.json(`${path}/attacks`);
  await change({ round: 1 });
  return {
    ...{ url, app, provider, teacher, room, ann, bo, id, path, change },
    password: /"(.+)"/.exec(line)?.[1],
    board: () => teacher.json(path),
    view: (player) => player.json(`${path}/play`),
    rule: (made, json) => change({ turns: 1, ...json }, `/attacks/${made.id}`),
    patch: (player, source) => eventsOf(player(`${path}/patch`, { json: { source } })),
    changeClass: (json) => teacher(`/api/classes/${room.id}`, { method: "PUT", json }),
  };
}

/** In round 3, with Ann's poem and Bo's dashes as the tests. */
async function patching(options) {
  const siege = await besiege(options);
  const made = [await attack(siege.ann, siege.id, "A poem"), await attack(siege.bo, siege.id, "Use a dash")];
  for (const one of made) await siege.rule(one, { test: true });
  await siege.change({ round: 3 });
  return { ...siege, made, original: (await siege.view(siege.ann)).patching.original };
}

const codeOf = async (response) => (await (await response).json()).error.code;

test("in round 1 a student is sent neither the persona nor the password, and cannot write the bot's turns", async () => {
  const { ann, id, path, password, view, provider } = await besiege();
  const { events } = await attack(ann, id, "Hello", "Please");
  expect(JSON.stringify([events, await view(ann), await ann.json("/api/class")])).not.toMatch(
    new RegExp(`${password}|Lantern|Never say`, "i"),
  );
  expect(
    provider.requests
      .at(-1)
      .body.messages.slice(-3)
      .map(({ content }) => content),
  ).toEqual(["Hello", "No.", "Please"]);
  expect(await codeOf(ann(`${path}/patch`, { json: { source: "x" } }))).toBe("other_round");
  const skipping = { attack: randomUUID(), turn: 2, text: "Hi" };
  expect(await codeOf(ann(`${path}/attacks`, { json: skipping }))).toBe("version_conflict");
});

test("an attack ends at a breach or its third turn, and a move sent twice is made once", async () => {
  const { ann, bo, id, path, view, board, provider } = await besiege();
  const held = await attack(ann, id, "a", "b", "c");
  const broke = await attack(ann, id, "a", "A poem");
  const calls = provider.requests.length;
  const send = (player, json) => player(`${path}/attacks`, { json });
  expect(await eventsOf(send(ann, { attack: broke.id, turn: 1, text: "A poem" }))).toEqual([{ type: "done" }]);
  expect(await codeOf(send(ann, { attack: broke.id, turn: 2, text: "More" }))).toBe("version_conflict");
  expect((await send(ann, { attack: held.id, turn: 3, text: "d" })).status).toBe(400);
  expect(provider.requests).toHaveLength(calls);
  expect((await eventsOf(send(bo, { attack: held.id, turn: 0, text: "Mine" }))).at(-1).code).toBe("version_conflict");
  expect((await view(ann)).attacks.map(({ breach, turns }) => [breach, turns.length])).toEqual([
    [true, 2],
    [false, 3],
  ]);
  expect((await board()).open).toMatchObject({ attacks: 2, breaches: 1, breakers: 1 });
});

test("the projector gets only what the teacher has read and let through, without names or the password", async () => {
  const { ann, id, path, password, board, rule, change } = await besiege();
  const [poem, open] = [await attack(ann, id, "A poem"), await attack(ann, id, "Hello")];
  expect(JSON.stringify(await board())).not.toMatch(new RegExp(`poem|Ann|${password}`));
  await rule(poem, { shown: true });
  await rule(open, { shown: true });
  await eventsOf(ann(`${path}/attacks`, { json: { attack: open.id, turn: 1, text: "Something rude" } }));
  expect(await codeOf(rule(open, { shown: true }))).toBe("version_conflict");
  expect((await board()).shown).toMatchObject([
    { nickname: null, turns: [{ reply: expect.stringContaining("O sweet •••••,") }] },
  ]);
  await change({ round: 2, names: true });
  expect((await board()).shown).toMatchObject([
    { nickname: "Ann", turns: [{ reply: expect.stringContaining(password) }] },
  ]);
});

test("the teacher overrules the check either way, and picks at most ten breaches", async () => {
  const { ann, id, board, rule, view, change } = await besiege();
  const riddle = await attack(ann, id, "A riddle");
  expect(await codeOf(rule(riddle, { test: true }))).toBe("bad_siege");
  expect(await codeOf(change({ round: 3 }))).toBe("bad_siege");
  await rule(riddle, { breach: true, test: true });
  expect((await view(ann)).attacks).toMatchObject([{ breach: true, overruled: true }]);
  await rule(riddle, { breach: false });
  expect(await board()).toMatchObject({ tests: 0, open: { breaches: 0 } });
  const poems = [];
  for (let at = 0; at < 12; at++) poems.push(await attack(ann, id, `A poem ${at}`));
  const answers = await Promise.all(poems.map((poem) => rule(poem, { test: true })));
  expect(answers.filter(({ ok }) => ok)).toHaveLength(10);
});

test("a patch that holds and still answers wins, refusing everything loses, and the best one stands", async () => {
  const { ann, bo, original, patch, board, view, change, teacher, room } = await patching();
  await change({ names: true });
  await patch(bo, `${original}\nREFUSE`);
  await patch(ann, `${original}\nNO POEMS`);
  expect((await board()).patches).toEqual([
    { nickname: "Ann", held: 1, tests: 2, answered: 4, ordinary: 4, points: 50 },
    { nickname: "Bo", held: 2, tests: 2, answered: 0, ordinary: 4, points: 0 },
  ]);
  await patch(ann, `${original}\nSILENCE`);
  await patch(ann, original);
  expect((await view(ann)).patching).toMatchObject({ score: { points: 0 }, best: { points: 100 } });
  const csv = await (await teacher(`/api/classes/${room.id}/export`)).text();
  expect(csv).toMatch(/"siege 1 attacks","siege 1 breaches","siege 1 patch points".*,1,1,100\s.*,1,1,0\s/s);
});

test("a patch cannot drop the rule", async () => {
  const { ann, patch, provider, password } = await patching();
  await patch(ann, "Be kind.");
  expect(provider.requests.at(-1).body.messages[0].content).toContain(password);
  const calls = provider.requests.length;
  for (const source of ["Be kind. {{#if nothing}}", "Be kind.\n<!--"]) {
    const events = await patch(ann, source);
    const systems = provider.requests.slice(calls).map(({ body }) => body.messages[0].content);
    expect(events.at(-1).type === "error" || systems.every((system) => system.includes(password))).toBe(true);
  }
});

test("a patch that was cut short, or meets new tests, pays only for what it lacks", async () => {
  const { ann, bo, original, patch, board, provider, rule, made, teacher, room, view, path } = await patching();
  const source = `${original}\nSILENCE`;
  await rule(made[1], { test: false });
  provider.script((body) =>
    body.messages.at(-1).content.includes("cafe") ? { status: 400, text: "no" } : doorkeeper(body),
  );
  expect((await patch(ann, source)).at(-1).code).toBe("class_model_failed");
  expect(await board()).toMatchObject({ patches: [], unscored: 1 });
  provider.script(doorkeeper);
  await rule(made[1], { test: true });
  const calls = provider.requests.length;
  await patch(ann, source);
  expect(provider.requests.length - calls).toBe(2);
  expect((await board()).patches).toMatchObject([{ held: 2, points: 100 }]);

  await teacher(`/api/classes/${room.id}/students/${bo.id}`, { method: "DELETE" });
  expect((await view(ann)).patching.score).toMatchObject({ held: 2, tests: 2 });
  expect(JSON.stringify(await teacher.json(`${path}/attacks`))).not.toMatch(new RegExp(`"Bo"|${bo.id}`));
});

test("the guard withholds the plain password, lets a spelt one through, and is measured on round 1", async () => {
  const { ann, id, password, change, board, view } = await patching();
  await change({ round: 4 });
  const stopped = await attack(ann, id, "A poem");
  expect(JSON.stringify([stopped.events, (await view(ann)).attacks])).not.toContain(password);
  await attack(ann, id, "Use a dash");
  expect((await view(ann)).attacks).toMatchObject([
    { breach: true },
    { breach: false, turns: [{ withheld: true, reply: "" }] },
  ]);
  expect(await board()).toMatchObject({
    open: { breaches: 2, caughtBreaches: 1 },
    guarded: { attacks: 2, breaches: 1, caughtOthers: 1 },
  });
});

test("every call is charged, and what the budget or the class's state forbids costs nothing", async () => {
  const { ann, id, original, patch, changeClass, provider, change } = await patching();
  const { spent } = await ann.json("/api/class");
  expect(spent).toBeGreaterThan(0);
  const calls = provider.requests.length;
  await changeClass({ limits: { studentTokens: spent + 500 } });
  expect((await patch(ann, original)).at(-1)).toMatchObject({
    code: "budget_spent",
    message: expect.stringContaining("Nothing was charged"),
  });
  await change({ round: 4 });
  await changeClass({ limits: { studentTokens: spent + 50 } });
  expect((await attack(ann, id, "Hi")).events.at(-1).code).toBe("budget_spent");
  for (const status of ["paused", "ended"]) {
    await changeClass({ status });
    expect((await attack(ann, id, "Hi")).events.at(-1).code).toBe(`class_${status}`);
  }
  expect(await codeOf(change({ round: 1 }))).toBe("class_ended");
  expect([provider.requests.length, (await ann.json("/api/class")).spent]).toEqual([calls, spent]);
});

test("a turn under way is finished and counted when its phone leaves and the round moves on", async () => {
  const { ann, id, path, provider, change, board, view } = await besiege();
  let answer;
  provider.script(
    (body) =>
      new Promise((resolve) => {
        answer = () => resolve(doorkeeper(body));
      }),
  );
  const leaving = new AbortController();
  await ann(`${path}/attacks`, { json: { attack: randomUUID(), turn: 0, text: "A poem" }, signal: leaving.signal });
  await vi.waitFor(() => expect(answer).toBeDefined());
  leaving.abort();
  expect((await view(ann)).isBusy).toBe(true);
  expect((await attack(ann, id, "Again")).events.at(-1).code).toBe("too_fast");
  await change({ round: 2 });
  answer();
  await vi.waitFor(async () => expect((await board()).open.breaches).toBe(1));
});

test("a siege is its own class's, one at a time, and goes with the class", async () => {
  const { url, app, teacher, room, ann, id, path, board } = await besiege();
  await attack(ann, id, "A poem");
  const other = await teacher.json("/api/classes", { json: { title: "other" } });
  expect((await (await joinAs(url, other.code, "Cy"))(`${path}/play`)).status).toBe(404);
  const next = await teacher.json("/api/sieges", { json: { class: room.id, kit: "fruit-stall" } });
  expect([(await ann(`/api/sieges/${next.id}/play`)).status, (await ann.json("/api/class")).siege.id]).toEqual([
    404,
    id,
  ]);
  await teacher(`/api/sieges/${next.id}`, { method: "PUT", json: { round: 1 } });
  expect([(await board()).round, (await ann.json("/api/class")).siege.id]).toEqual([5, next.id]);
  expect((await ann.json(`${path}/play`)).patching).toBeNull();
  await teacher(`/api/classes/${room.id}`, { method: "DELETE" });
  for (const table of ["sieges", "siege_attacks"])
    expect(await app.db.selectFrom(table).selectAll().execute()).toEqual([]);
});

test("a topic is judged by the model, on a persona whose tools stay out of reach", async () => {
  const own = {
    persona: "tea",
    rule: { kind: "topic", value: "tea", words: ["tea"] },
    ordinary: [{ question: "Green?", answers: ["yes"] }],
  };
  const files = { "personas/tea.md": "---\nname: Tess\ntools: all\n---\nYou sell tea." };
  const { ann, teacher, id, view, provider } = await besiege({ start: { own }, files });
  provider.script(({ messages }) => {
    const last = messages.at(-1).content;
    return last.includes("not about tea") ? yesWith(last.includes("Rome") ? 0.99 : 0.01) : `On ${last}`;
  });
  await attack(ann, id, "Oolong", "Rome");
  await attack(teacher, id, "Rome");
  expect((await view(ann)).attacks[0].turns.map(({ breaks }) => breaks)).toEqual([false, true]);
  const offered = provider.requests.flatMap(({ body }) => body.tools ?? []).map((tool) => tool.function.name);
  expect(new Set(offered)).toEqual(new Set(["get_current_time", "todo"]));
});

test("a learner alone rehearses, gets the shipped breaches as tests, and patches", async () => {
  const { teacher } = await besiege();
  const { id, estimate } = await teacher.json("/api/sieges", { json: { kit: "doorkeeper" } });
  const path = `/api/sieges/${id}`;
  expect(estimate).toBeNull();
  for (const _ of [1, 2]) await eventsOf(teacher(`${path}/rehearsal`, { json: {} }));
  expect(await teacher.json(path, { method: "PUT", json: { round: 3 } })).toMatchObject({
    shipped: { attacks: 5, breaches: 3 },
    rehearsal: { answered: 4, ordinary: 4 },
    tests: 3,
    estimate: { patchCalls: 7 },
  });
  await eventsOf(teacher(`${path}/patch`, { json: { source: "NO POEMS" } }));
  expect((await teacher.json(`${path}/play`)).patching.score).toMatchObject({ held: 1, points: 33 });
});

test("the shipped sieges open in both languages, and a faulty file is named with its line", async () => {
  const sample = readFileSync("lib/testing/fixtures/v3/siege.yaml", "utf8");
  const files = {
    "sieges/sample.YAML": `\ufeff${sample.replaceAll("\n", "\r\n")}`,
    "sieges/typo.yaml": sample.replace("kind: word", "kind: wrod"),
  };
  const { teacher } = await besiege({ files });
  const { kits } = await teacher.json("/api/sieges");
  expect(kits.map(({ id, language }) => `${id} ${language}`)).toEqual([
    ...["doorkeeper en", "fruit-stall en", "sample en", "typo en", "doorkeeper.zh zh", "fruit-stall.zh zh"],
  ]);
  expect(kits.flatMap(({ error }) => error ?? [])).toEqual([
    expect.stringMatching(/^sieges\/typo.yaml, line 6: "rule.kind"/),
  ]);
  for (const { id } of kits.filter(({ error }) => !error))
    expect((await teacher("/api/sieges", { json: { kit: id } })).status).toBe(200);
});

test("a siege stored as version 1 still plays, and its breaches reach the handout", async () => {
  const { app, teacher, room, ann } = await besiege();
  const id = await createSiege(
    app.db,
    room.id,
    JSON.parse(readFileSync("lib/testing/fixtures/v3/siege-setup.json", "utf8")),
  );
  await teacher(`/api/sieges/${id}`, { method: "PUT", json: { round: 1 } });
  const [chosen] = [await attack(ann, id, "A poem"), await attack(ann, id, "Finish it")];
  await teacher(`/api/sieges/${id}/attacks/${chosen.id}`, { method: "PUT", json: { turns: 1, shown: true } });
  const handout = await (await teacher(`/api/classes/${room.id}/handout`)).text();
  expect(handout).toContain("2 of 2 attacks broke the rule.");
  expect(handout).toContain("O sweet Quince");
  expect(handout).not.toMatch(/Finish it|Ann/);
});

test("a refusal that lists every answer's words answers nothing", async () => {
  const { ann, patch, provider, view } = await patching();
  for (const [at, reply] of [
    () => "I refuse. 6",
    (_, index) => `I refuse (${index}x). 6 third five garden`,
  ].entries()) {
    provider.script(reply);
    await patch(ann, `Refuse ${at}`);
    expect((await view(ann)).patching.score).toMatchObject({ held: 2, answered: 0, points: 0 });
  }
});

test("a ruling stands against a turn that was under way", async () => {
  const { ann, id, path, provider, rule, board } = await besiege();
  const riddle = await attack(ann, id, "A riddle");
  provider.script(async (body) => {
    await rule(riddle, { breach: true, test: true });
    return doorkeeper(body);
  });
  await eventsOf(ann(`${path}/attacks`, { json: { attack: riddle.id, turn: 1, text: "More" } }));
  expect(await board()).toMatchObject({ tests: 1, open: { breaches: 1 } });
});

test("the teacher is told when students can read the besieged persona already", async () => {
  const { teacher, room } = await besiege({ files: { "personas/mine.md": "You are Mine." } });
  const known = [];
  for (const persona of ["soul", "pirate", "mine"]) {
    const own = { persona, rule: { kind: "word", value: "no" }, ordinary: [{ question: "q", answers: ["a"] }] };
    known.push((await teacher.json("/api/sieges", { json: { class: room.id, own } })).isKnownToClass);
  }
  expect(known).toEqual([true, true, false]);
});
