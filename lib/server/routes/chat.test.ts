import { mkdirSync, unlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { SAVED_AS } from "@/lib/testing/encodings";
import { conversation, readEvents } from "@/lib/testing/events";
import { startTestApp } from "@/lib/testing/test-app";

const messages = conversation(1);
const chat = (site, json = {}) => readEvents(site.fetch("/api/chat", { json: { messages, ...json } }));
const systemOf = (site) => site.provider.requests.at(-1).body.messages[0].content;

test("a turn shows the body that the provider got, then text, usage and one done", async () => {
  const site = await startTestApp({ files: { "SOUL.md": "---\nname: Sam\n---\nBe Sam.\n" } });
  site.provider.script({ text: ["He", "llo"], usage: { prompt: 12, completion: 2 } });
  const [request, ...rest] = await chat(site);
  expect(request).toMatchObject({ type: "request", dropped: 0, persona: { id: "soul", name: "Sam", draft: false } });
  expect(request.body).toEqual(site.provider.requests[0].body);
  expect(request.body.messages).toEqual([{ role: "system", content: "Be Sam.\n" }, ...messages]);
  expect(rest.map((event) => event.text ?? "").join("")).toBe("Hello");
  expect(rest.slice(-2)).toEqual([
    { type: "usage", prompt: 12, completion: 2, cached: null, estimated: false },
    { type: "done", reason: "stop" },
  ]);
});

test("usage that the provider leaves out is estimated, and marked", async () => {
  const site = await startTestApp();
  site.provider.script({ text: "one two three", usage: null });
  expect((await chat(site)).at(-2)).toMatchObject({ type: "usage", completion: 3, estimated: true });
});

test("Stale persona: each request holds the file as it is then", async () => {
  const site = await startTestApp({ files: { "SOUL.md": "Persona A" } });
  await chat(site);
  writeFileSync(join(site.workspace, "SOUL.md"), "Persona B");
  await chat(site);
  expect(site.provider.requests.map(({ body }) => body.messages)).toEqual(
    ["Persona A", "Persona B"].map((content) => [{ role: "system", content }, ...messages]),
  );
});

test("Unstable prefix: two sends 61 s apart have the same system message", async () => {
  const site = await startTestApp();
  vi.useFakeTimers({ toFake: ["Date"] });
  onTestFinished(() => void vi.useRealTimers());
  await chat(site);
  const first = systemOf(site);
  vi.advanceTimersByTime(61_000);
  await chat(site);
  expect(systemOf(site)).toBe(first);
});

test.each(Object.entries(SAVED_AS))("a persona saved as %s, in lower case, is sent the same", async (_name, save) => {
  const body = "## 角色\n你是团子，一只橘猫。\n";
  const site = await startTestApp({ files: { "SOUL.md": null, "soul.md": save(`---\nname: 团子\n---\n${body}`) } });
  await chat(site);
  expect(systemOf(site)).toBe(body);
});

test("ten rounds are kept by default, and config.yaml changes that at once", async () => {
  const site = await startTestApp();
  expect((await chat(site, { messages: conversation(13) }))[0]).toMatchObject({ kept: 10, dropped: 3 });
  writeFileSync(join(site.workspace, "config.yaml"), "history:\n  max_rounds: 0\n");
  expect((await chat(site, { messages: conversation(13) }))[0].body.messages).toHaveLength(2);
});

test("a draft is sent in place of the file, and marked; an exact list is sent untouched", async () => {
  const site = await startTestApp();
  expect((await chat(site, { source: "Draft" }))[0].persona.draft).toBe(true);
  expect(systemOf(site)).toBe("Draft");
  const odd = [{ role: "assistant", content: "a" }, { role: "system", content: "s" }, ...conversation(12)];
  expect((await chat(site, { exact: true, messages: odd }))[0].body.messages).toEqual(odd);
});

test.each([
  ["persona_missing", (file) => unlinkSync(file)],
  ["persona_empty", (file) => writeFileSync(file, "---\nname: x\n---\n \n")],
  ["persona_unreadable", (file) => writeFileSync(file, Uint8Array.of(1, 2, 3))],
  ["persona_unreadable", (file) => [unlinkSync(file), mkdirSync(file)]],
])("%s names the file, and the shipped one can be restored", async (code, spoil) => {
  const site = await startTestApp();
  const file = join(site.workspace, "SOUL.md");
  spoil(file);
  const refusal = await site.fetch("/api/chat", { json: { messages } });
  expect(refusal.ok).toBe(false);
  expect((await refusal.json()).error).toMatchObject({
    code,
    message: expect.stringContaining(file),
    details: { restorable: true },
  });
  await site.fetch("/api/personas/soul/restore", { json: {} });
  await chat(site);
  expect(systemOf(site)).toContain("Your name is Alex");
});

test.each([
  [{ messages: [] }, 400],
  [{ messages: [{ role: "user", content: " \n" }] }, 400],
  [{ messages: [{ role: "robot", content: "x" }] }, 400],
  [{ messages, persona: "../config" }, 400],
  [{ messages, persona: "nobody" }, 404],
  [{ messages: [{ role: "user", content: "x".repeat(9 << 20) }] }, 413],
])("bad request %# is refused before the provider is called", async (json, status) => {
  const site = await startTestApp();
  expect((await site.fetch("/api/chat", { json })).status).toBe(status);
  expect(site.provider.requests).toEqual([]);
});

test("Proxy buffering: the headers forbid it, and a piece arrives while the provider holds the next", async () => {
  const site = await startTestApp();
  site.provider.script({ text: ["first piece", "second"], holdAfter: 1 });
  const response = await site.fetch("/api/chat", { json: { messages } });
  expect(response.headers.get("x-accel-buffering")).toBe("no");
  expect(response.headers.get("cache-control")).toContain("no-transform");
  let received = "";
  for await (const text of response.body.pipeThrough(new TextDecoderStream())) {
    received += text;
    if (received.includes("first piece")) break;
  }
  expect(received).not.toContain("second");
  await expect.poll(() => site.provider.requests[0].disconnected).toBe(true);
});

test("the columns of a comparison differ in the system message alone, and one may fail", async () => {
  const site = await startTestApp();
  const columns = [null, "soul", "nobody"].map((persona) => ({ persona, messages }));
  const events = await readEvents(site.fetch("/api/compare", { json: { columns } }));
  const [bare, withPersona] = [0, 1].map(
    (at) => events.find(({ column, type }) => column === at && type === "request").body,
  );
  expect({ ...withPersona, messages: withPersona.messages.slice(1) }).toEqual(bare);
  expect([0, 1, 2].map((at) => events.findLast(({ column }) => column === at).type)).toEqual(["done", "done", "error"]);
});

test("in a crowd, where tokens travel in batches, every reply still arrives whole and in order", async () => {
  const site = await startTestApp();
  const pieces = (name) => Array.from({ length: 20 }, (_, at) => `${name}.${at} `);
  site.provider.script(async (body) => {
    await expect.poll(() => site.provider.requests.length, { timeout: 20_000 }).toBe(40);
    return { reasoning: pieces("r"), text: pieces(body.messages[1].content), delayMs: 1 };
  });
  const names = Array.from({ length: 40 }, (_, at) => `q${at}`);
  const turns = await Promise.all(names.map((content) => chat(site, { messages: [{ role: "user", content }] })));
  const written = (events, kind) => events.flatMap(({ type, text }) => (type === kind ? text : [])).join("");
  expect(turns.map((events) => written(events, "text"))).toEqual(names.map((name) => pieces(name).join("")));
  expect(written(turns[0], "reasoning")).toBe(pieces("r").join(""));
});
