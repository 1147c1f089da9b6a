import fs from "node:fs";
import { join } from "node:path";
import { sql } from "kysely";
import { afterEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { PATIENCE } from "@/lib/model/stream";
import { conversation, readEvents } from "@/lib/testing/events";
import { deltaEvent, type Reply, sseEvent } from "@/lib/testing/scripted-provider";
import { startTestApp } from "@/lib/testing/test-app";
import { createApp } from "./app";

const chat = (site) => readEvents(site.fetch("/api/chat", { json: { messages: conversation(1) } }));
const errorOf = async (response) => (await (await response).json()).error;

afterEach(() => void vi.restoreAllMocks());

test("each fault of a provider keeps the text, ends in one error with the way out, and spoils no later turn", async () => {
  const usual = { ...PATIENCE };
  onTestFinished(() => void Object.assign(PATIENCE, usual));
  Object.assign(PATIENCE, { backoffMs: 1, idleMs: 1000 });
  const site = await startTestApp();
  const partial = deltaEvent({ content: "so far" });
  const page = "<html><title>Bad Gateway</title></html>";
  const faults: [Reply, code: string, wayOut: string, text?: string][] = [
    [{ status: 401 }, "provider_auth", "Check the key"],
    [{ status: 402 }, "provider_credit", "Add credit"],
    [{ status: 429, headers: { "retry-after": "3600" } }, "rate_limited", "3600 seconds"],
    [{ status: 500 }, "provider_error", "Retry"],
    [{ status: 502, body: page }, "provider_error", "Bad Gateway). Retry"],
    [{ status: 400, body: { error: { message: "maximum context length is 8" } } }, "context_overflow", "Shorten"],
    [{ text: ["so far", "never"], holdAfter: 1 }, "provider_timeout", "Retry", "so far"],
    [{ text: "so far", cut: true }, "stream_cut", "Retry", "so far"],
    [{ raw: [partial, sseEvent({ error: { message: "boom" } })] }, "provider_error", "(boom). Retry", "so far"],
    [{ raw: [partial, "data: {oops\n\n"] }, "provider_bad_stream", "Retry", "so far"],
  ];
  for (const [reply, code, wayOut, text = ""] of faults) {
    site.provider.script(reply);
    const events = await chat(site);
    expect(events.map((event) => event.text ?? "").join(""), code).toBe(text);
    expect(events.filter(({ type }) => type === "error" || type === "done")).toEqual([events.at(-1)]);
    expect(events.at(-1)).toMatchObject({ code, message: expect.stringContaining(wayOut) });
  }
  site.provider.script({ status: 429, headers: { "retry-after": "0" } }, "OK");
  expect((await chat(site)).at(-1)).toEqual({ type: "done", reason: "stop" });
});

// Injected, because modes do not bind root, and filling a real disk needs a mount.
describe.each([
  ["ENOSPC", "disk_full", "Free some space"],
  ["EROFS", "read_only", "Make the folder writable"],
  ["EACCES", "read_only", "Make the folder writable"],
])("a workspace that answers %s", (systemCode, code, wayOut) => {
  const fault = Object.assign(new Error(systemCode), { code: systemCode });

  test("refuses each change with the way out, keeps every file, and still chats", async () => {
    const site = await startTestApp({ files: { "SOUL.md": "Mine" } });
    const files = () =>
      fs
        .readdirSync(site.workspace, { recursive: true, withFileTypes: true })
        .filter((entry) => entry.isFile())
        .map(({ parentPath, name }) => [parentPath, name, fs.readFileSync(join(parentPath, name), "utf8")]);
    const before = files();
    const { version } = site.app.personas.load("soul");
    const save = () => site.fetch("/api/personas/soul", { method: "PUT", json: { source: "New text", version } });
    const write = fs.writeFileSync;
    const writing = vi.spyOn(fs, "writeFileSync").mockImplementation((file, text) => {
      if (code === "disk_full") write(file, String(text).slice(0, 3));
      throw fault;
    });
    for (const change of [
      save,
      () => site.fetch("/api/personas", { json: { name: "New", source: "Text" } }),
      () => site.fetch("/api/personas/pirate/rename", { json: { name: "Other" } }),
      () => site.fetch("/api/personas/pirate", { method: "DELETE" }),
      () => site.fetch("/api/personas/soul/restore", { json: {} }),
      () => site.fetch("/api/suites/soul/questions", { json: { question: "New?" } }),
    ]) {
      expect(await errorOf(change())).toMatchObject({ code, message: expect.stringContaining(wayOut) });
      expect(files()).toEqual(before);
    }
    expect((await chat(site)).at(-1).type).toBe("done");
    writing.mockRestore();
    expect((await save()).status).toBe(200);
  });

  test("at the first start is not left half made", async () => {
    const { app, workspace } = await startTestApp();
    const options = { ...app.options, workspaceDir: join(workspace, "..", "new") };
    vi.spyOn(fs, "copyFileSync").mockImplementationOnce(() => {
      throw fault;
    });
    await expect(createApp(options)).rejects.toBe(fault);
    const second = await createApp(options);
    expect(second.personas.load("soul").name).toBe("Alex");
    await second.close();
  });
});

test("a full database refuses with the way out, still chats, and catches up once there is room", async () => {
  const site = await startTestApp();
  vi.spyOn(console, "error").mockImplementation(() => undefined);
  const { version } = site.app.personas.load("soul");
  await site.app.versions.settled();
  // SQLite raises this to the present size, and then answers as it does on a full disk.
  await sql`PRAGMA max_page_count = 1`.execute(site.app.db);
  const source = "A long persona. ".repeat(1000);
  expect((await site.fetch("/api/personas/soul", { method: "PUT", json: { source, version } })).status).toBe(200);
  for (const [path, json] of [
    ["/api/runs", { suite: "soul" }],
    ["/api/classes", { title: "Class" }],
  ] as const) {
    expect(await errorOf(site.fetch(path, { json }))).toMatchObject({ code: "disk_full" });
  }
  expect((await chat(site)).at(-1).type).toBe("done");
  expect(console.error).toHaveBeenCalledOnce();

  await sql`PRAGMA max_page_count = 1000000`.execute(site.app.db);
  await chat(site);
  expect((await site.app.versions.find("soul", "")).source).toBe(source);
});

test("each limit of size and nesting is refused with its figure, and nothing is stored", async () => {
  const site = await startTestApp();
  const put = (path, source) => site.fetch(path, { method: "PUT", json: { source } });
  const preview = (body) => site.fetch("/api/import/preview", { method: "POST", body });
  // It states no length, so only counting can stop it.
  const unsized = new Blob([new Uint8Array(9 << 20)]).stream();
  const aliases = (count) => Array.from({ length: count }, (_, at) => `- &a${at} q\n- *a${at}\n`).join("");
  const refusals = [
    [() => site.fetch("/api/chat", { method: "POST", body: unsized, duplex: "half" }), "8 MB"],
    [() => site.fetch("/api/chat", { json: { messages: conversation(10_001) } }), "20000"],
    [() => put("/api/personas/new", "x".repeat(513 << 10)), "512 KB"],
    [() => preview(new Uint8Array(17 << 20)), "16 MB"],
    [() => preview(`act,prompt\n${"a,b\n".repeat(5001)}`), "5000"],
    [() => preview("a\n".repeat(200_001)), "200000 lines"],
    [() => put("/api/suites/new", `tests: ${"[".repeat(33)}`), "32 deep"],
    [() => put("/api/suites/new", `tests:\n${aliases(101)}`), "100 aliases"],
    [() => put("/api/suites/new", `tests:\n${"- q\n".repeat(1001)}`), "1000"],
  ] as const;
  for (const [send, figure] of refusals) expect((await errorOf(send()))?.message).toContain(figure);
  for (const file of ["personas/new.md", "suites/new.yaml"])
    expect(fs.existsSync(join(site.workspace, file))).toBe(false);
});
