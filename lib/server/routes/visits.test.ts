import { unlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { addTurn, setThumb, startVisit } from "@/lib/publish/visits";
import { SHOP, startPublished } from "@/lib/testing/publishing";

async function start(options?: Parameters<typeof startPublished>[0]) {
  const site = await startPublished(options);
  const base = `/api/publications/${site.id}`;
  const detail = { release: 1, model: "m", outcome: "stop", isReplaced: false } as const;
  const turn = (visit: string, question: string, isHeld = false) =>
    addTurn(site.app.db, visit, {
      ...detail,
      question,
      reply: "Yes.",
      held: isHeld ? [{ rule: "R", text: "No." }] : [],
    });
  async function visit(who: string, turns = 1, publication = site.id) {
    const id = await startVisit(site.app.db, publication, { id: who, via: "page" }, true);
    for (let number = 1; number <= turns; number++) await turn(id, `${who} ${number}`);
    return id;
  }
  const list = (query = "") => site.owner.json(`${base}/visits${query}`);
  const outlook = (json = {}) => site.owner.json("/api/personas/shop/publish/preview", { json });
  return { ...site, base, turn, visit, list, outlook };
}

test("flagged conversations come first, at their flag, and every one is on exactly one page", async () => {
  const { app, visit, turn, list } = await start();
  const [thumbed, held] = [await visit("ann", 3), await visit("bo")];
  await setThumb(app.db, thumbed, 2, -1);
  await turn(held, "bo 2", true);
  for (let at = 0; at < 28; at++) await visit(`other${at}`);
  await visit("unanswered", 0);
  const [first, last] = [await list(), await list("?page=9")];
  expect(first).toMatchObject({ total: 30, flagged: 2, page: 1 });
  expect(first.visits.slice(0, 2)).toEqual(
    expect.arrayContaining([
      expect.objectContaining({ id: held, held: 1, focus: 2, excerpt: "bo 2", isFlagged: true }),
      expect.objectContaining({ id: thumbed, thumbsDown: 1, turns: 3, focus: 2, excerpt: "ann 2" }),
    ]),
  );
  expect(last.page).toBe(2);
  expect(new Set([...first.visits, ...last.visits].map(({ id }) => id)).size).toBe(30);
});

test("a flag that was seen stays on its turn, and one that came meanwhile stays unseen", async () => {
  const { app, owner, base, visit, turn, list } = await start();
  const [id, other] = [await visit("ann"), await visit("bo")];
  await setThumb(app.db, other, 1, -1);
  await setThumb(app.db, id, 1, -1);
  await turn(id, "ann 2", true);
  await owner(`${base}/seen`, { json: { visit: id, turns: [1] } });
  expect(await owner.json(`${base}/visits/${id}`)).toMatchObject({
    visit: { isFlagged: true, focus: 2, thumbsDown: 1 },
    turns: [
      { thumb: -1, isFlagged: false },
      { held: [{ rule: "R", text: "No." }], isFlagged: true },
    ],
  });
  await owner(`${base}/seen`, { json: { visit: id } });
  expect((await owner.json(base)).flagged).toBe(1);
  await owner(`${base}/seen`, { json: {} });
  expect((await list()).flagged).toBe(0);
  await turn(id, "ann 3", true);
  expect((await list()).visits[0]).toMatchObject({ id, isFlagged: true, focus: 3, held: 2 });
});

test("a long conversation opens near its flag, and is read a hundred turns at a time", async () => {
  const { app, owner, base, visit } = await start();
  const id = await visit("ann", 130);
  await setThumb(app.db, id, 125, -1);
  const range = async (query: string) => {
    const { turns } = await owner.json(`${base}/visits/${id}${query}`);
    return [turns[0].number, turns.at(-1).number];
  };
  expect(await range("")).toEqual([105, 130]);
  expect(await range("?from=1")).toEqual([1, 100]);
  for (const query of ["?page=0", "?page=x", "/a%00b"])
    expect((await owner(`${base}/visits${query}`)).status).toBe(400);
});

test("reading, marking and deleting reach one publication's conversations alone", async () => {
  const { app, owner, base, visit, list } = await start();
  const { publication } = await owner.json("/api/personas/soul/publish", { json: {} });
  const [own, foreign] = [await visit("ann"), await visit("bo", 1, publication)];
  await visit("cy");
  await setThumb(app.db, foreign, 1, -1);
  const remove = (path: string) => owner.json(`${base}/visits${path}`, { method: "DELETE" });
  expect((await owner(`${base}/visits/${foreign}`)).status).toBe(404);
  await owner(`${base}/seen`, { json: { visit: foreign } });
  expect([await remove(`/${foreign}`), await remove(`/${own}`), await remove(`/${own}`), await remove("")]).toEqual(
    [0, 1, 0, 1].map((deleted) => ({ deleted })),
  );
  expect((await list()).total).toBe(0);
  expect(await owner.json(`/api/publications/${publication}`)).toMatchObject({ visits: 1, flagged: 1 });
});

test("the preview offers only usable grants, and shows the prompt that a visitor's message is sent with", async () => {
  const source = "---\ntools: {all: allow, todo: deny, memory: deny}\n---\nGreet {{user}}.";
  const files = { "personas/shop.md": source, "config.yaml": "persona: {user_name: Olga}" };
  const { outlook, say, provider } = await start({ files, grants: ["time"] });
  const { usable, messages } = await outlook({ grants: ["time"] });
  expect(usable).toEqual(["time", "files"]);
  await say("Hi");
  expect(messages).toEqual(provider.requests[0].body.messages.slice(0, -1));
  expect(JSON.stringify(messages)).not.toContain("Olga");
});

test("the author reads what a guard held back, and the preview knows of the guard", async () => {
  const guards = "guards:\n  - {rule: No pet names., checks: [{type: not-contains, value: dear}], instead: Ask us.}";
  const files = { "personas/shop.md": `---\n${guards}\n---\nNo pet names.` };
  const { outlook, provider, say, list, owner, base } = await start({ files });
  expect(await outlook()).toMatchObject({ isGuarded: true, live: { isGuarded: true } });
  provider.script("Yes, dear.", "No, dear.");
  await say("Open?");
  const held = ["Yes, dear.", "No, dear."].map((text) => ({ rule: "No pet names.", text }));
  expect((await owner.json(`${base}/visits/${(await list()).visits[0].id}`)).turns).toMatchObject([
    { reply: "Ask us.", isReplaced: true, isFlagged: true, held },
  ]);
});

test("the preview tells how the file and the settings have moved on from what is live", async () => {
  const { outlook, workspace, change } = await start();
  const live = { source: SHOP, isGuarded: false, modelDiffers: false, settingsDiffer: false };
  expect(await outlook()).toMatchObject({ name: "Mira", source: SHOP, usable: [], live });
  writeFileSync(join(workspace, "personas/shop.md"), "You sell tea.");
  writeFileSync(join(workspace, "config.yaml"), "history: {max_rounds: 7}");
  expect(await outlook()).toMatchObject({ source: "You sell tea.", live: { ...live, settingsDiffer: true } });
  await change({ live: null });
  expect((await outlook()).live).toBeNull();
  unlinkSync(join(workspace, "personas/shop.md"));
  expect((await outlook()).error.code).toBe("persona_missing");
});
