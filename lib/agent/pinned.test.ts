import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { getSiege } from "@/lib/classroom/siege/sieges";
import { joinAs, question } from "@/lib/testing/classroom";
import { readEvents } from "@/lib/testing/events";
import { shopText, startVersioned } from "@/lib/testing/references";

const LIVE = "shop@published";
const at = (name: string, rest = ""): string => `/api/personas/${encodeURIComponent(name)}${rest}`;

test("reading, exporting, duplicating and listing versions take a reference", async () => {
  const { owner, past, read } = await startVersioned();
  for (const [name, word] of [
    [LIVE, "LIVE"],
    ["SHOP@Published", "LIVE"],
    [past, "PAST"],
  ] as const) {
    const source = shopText(word);
    expect(await owner.json(at(name))).toMatchObject({ id: name, of: "shop", name: "Mira", source });
    expect(await owner.json(at(name, "/export?format=soul"))).toEqual({ file: "shop.SOUL.md", text: source });
    const copy = await owner.json(at(name, "/duplicate"), { json: { name } });
    expect(copy.id).not.toContain("@");
    expect(read(`personas/${copy.id}.md`)).toContain(word);
    for (const rest of ["/history", "/versions"]) expect(await owner.json(at(name, rest))).toHaveLength(3);
  }
  expect((await owner.json(at("shop@0000"))).error.message).toContain("has no version 0000");
  expect((await owner.json(at("soul@published"))).error.message).toContain("is not published");
});

test("the list follows a new release and unpublishing", async () => {
  const { owner, write, app } = await startVersioned();
  const listed = async () => (await owner.json("/api/personas")).find(({ id }) => id === "shop").published;
  write("personas/shop.md", "---\nname: Nora\n---\nHi");
  expect(await listed()).toMatchObject({ id: LIVE, name: "Mira" });
  await owner(at("shop", "/publish"), { json: {} });
  expect(await listed()).toMatchObject({ name: "Nora" });
  await app.db.updateTable("publications").set({ release: null }).execute();
  expect(await listed()).toBeUndefined();
});

test("whatever would write refuses one, and makes no file", async () => {
  const { owner, past, workspace, read } = await startVersioned();
  const before = readdirSync(join(workspace, "personas"));
  for (const name of [LIVE, past, "nobody@published"]) {
    for (const [method, rest, json] of [
      ["PUT", "", { source: "Hi" }],
      ["DELETE", "", undefined],
      ["POST", "/rename", { name: "Other" }],
      ["POST", "/restore", {}],
      ["POST", "/memories", { text: "Likes tea" }],
      ["PUT", "/memories/1", { text: "Likes tea" }],
      ["DELETE", "/memories/1", undefined],
    ] as const)
      expect((await owner.json(at(name, rest), { method, json })).error.message).toContain("cannot be changed");
  }
  expect(readdirSync(join(workspace, "personas"))).toEqual(before);
  expect(read("personas/shop.md")).toBe(shopText("FILE"));
});

test("a version has the persona's memories, and a release does not", async () => {
  const { owner, past } = await startVersioned();
  await owner(at("shop", "/memories"), { json: { text: "Likes tea" } });
  expect((await owner.json(at(past, "/memories"))).memories).toHaveLength(1);
  expect(await owner.json(at(LIVE, "/memories"))).toEqual({ memories: [], read: false });
});

test("a file whose id holds an @ wins, and keeps working", async () => {
  const { owner, write, workspace, read } = await startVersioned();
  write(`personas/${LIVE}.md`, "Its own.");
  const { version, of } = await owner.json(at(LIVE));
  expect(of).toBeUndefined();
  await owner(at(LIVE), { method: "PUT", json: { source: "Edited.", version } });
  expect((await owner.json("/api/preview", question("Hi", { persona: LIVE }))).messages[0].content).toBe("Edited.");
  expect((await owner(at(LIVE, "/memories"), { json: { text: "Tea" } })).status).toBe(200);
  expect((await owner.json("/api/personas")).some(({ published }) => published)).toBe(false);
  await owner(at(LIVE), { method: "DELETE" });
  expect(existsSync(join(workspace, `personas/${LIVE}.md`))).toBe(false);
  await owner(at("team@2024"), { method: "PUT", json: { source: "New." } });
  expect(read("personas/team@2024.md")).toBe("New.");
});

test("Compare sets the release beside a version and the file", async () => {
  const { owner, past, sent } = await startVersioned();
  const columns = [LIVE, past, "shop"].map((persona) => question("Hi", { persona }).json);
  await readEvents(owner("/api/compare", { json: { columns } }));
  expect(sent().sort()).toEqual(["FILE NEW", "LIVE OLD", "NEW PAST"]);
});

test("read-ahead wakes the release's model, and reads its prompt", async () => {
  const { owner, app, marks } = await startVersioned();
  const readAhead = vi.fn();
  const wake = vi.spyOn(app.models, "wake").mockResolvedValue({ readAhead } as never);
  await owner("/api/read-ahead", question("H", { persona: LIVE }));
  expect(wake.mock.calls[0]?.[0]).toMatchObject({ model: "scripted-model" });
  expect(marks(readAhead.mock.calls[0]?.[0].messages[0].content)).toBe("LIVE OLD");
});

test("Why this? scores the request that the release was sent", async () => {
  const { owner, app, marks } = await startVersioned();
  const { messages, sections } = await owner.json("/api/preview", question("Hi", { persona: LIVE }));
  const score = vi.fn(async (_messages) => [{ text: "Yes", logProbability: -1 }]);
  vi.spyOn(app.embedded, "start").mockImplementation(async function* () {
    yield { type: "status", phase: "reading" };
    return { score, model: { name: "scorer" } };
  } as never);
  const events = await readEvents(owner("/api/influence", { json: { messages, sections, reply: "Yes" } }));
  expect(events.at(-1).type).toBe("done");
  expect(marks(score.mock.calls[0]?.[0][0].content)).toBe("LIVE OLD");
});

test("team members may be references, which follow a rename", async () => {
  const { owner, past, write, read, sent } = await startVersioned();
  write("teams/two.yaml", `mode: pipeline\nmembers:\n  - {id: a, persona: ${LIVE}}\n  - {id: b, persona: ${past}}\n`);
  const ask = () => readEvents(owner("/api/chat", question("@two go", { source: "---\nteams: all\n---\nLead." })));
  await ask();
  expect(sent().slice(0, 2)).toEqual(["LIVE OLD", "NEW PAST"]);
  await owner(at("shop", "/rename"), { json: { name: "Store" } });
  expect(read("teams/two.yaml")).not.toContain("shop");
  await ask();
  expect(sent().slice(0, 2)).toEqual(["LIVE OLD", "NEW PAST"]);
  expect(await owner.json(at(LIVE))).toMatchObject({ of: "store" });
});

test("a class and a siege start from one, and a student reaches neither", async () => {
  const { owner, past, url, app } = await startVersioned();
  for (const [persona, word] of [
    [LIVE, "LIVE"],
    [past, "PAST"],
  ] as const) {
    const { code } = await owner.json("/api/classes", { json: { title: "7B", persona } });
    const student = await joinAs(url, code, "Bo");
    expect((await student.json(at("soul"))).source).toBe(shopText(word));
    await owner(at("soul", "/publish"), { json: {} });
    const { version } = await owner.json(at("soul"));
    for (const name of [LIVE, past, "soul@published", `soul@${version}`]) {
      for (const rest of ["", "/history", "/versions"]) expect((await student(at(name, rest))).status).toBe(404);
      expect((await student("/api/preview", question("Hi", { persona: name }))).status).toBe(404);
    }
    expect((await student.json("/api/personas")).some(({ published }) => published)).toBe(false);

    const own = {
      persona,
      rule: { kind: "password", value: "pineapple" },
      ordinary: [{ question: "Open?", answers: ["yes"] }],
    };
    const siege = await owner.json("/api/sieges", { json: { own } });
    expect(siege.error).toBeUndefined();
    expect((await getSiege(app.db, siege.id)).setup.source).toBe(shopText(word));
  }
});
