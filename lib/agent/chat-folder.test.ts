import fs from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { OWNER } from "@/lib/actor";
import { conversation, readEvents } from "@/lib/testing/events";
import { startTestApp } from "@/lib/testing/test-app";
import { ChatFolder, MAX_FILES } from "./chat-folder";

async function start(tools = "all", config = "") {
  const site = await startTestApp({ files: { "SOUL.md": `---\ntools: ${tools}\n---\nP`, "config.yaml": config } });
  const folder = new ChatFolder(site.data, OWNER.id, "../c");
  const send = (list, signal?) => {
    site.provider.script({ toolCalls: list.map(([name, args]) => ({ name, arguments: args })) }, "OK");
    return readEvents(site.fetch("/api/chat", { json: { messages: conversation(1), chatId: "../c" }, signal }));
  };
  const run = async (...list) =>
    (await send(list))
      .filter(({ type }) => type === "tool_result")
      .sort((a, b) => a.id.localeCompare(b.id, "en", { numeric: true }))
      .map(({ content }) => content);
  return { site, folder, send, run };
}
const has = (text) => expect.stringContaining(text);

test("files are written, appended to, edited, listed and read", async () => {
  const { run, site } = await start();
  const path = "笔记/a.md";
  const results = await run(
    ["write_file", { path, content: "one\ntwo\n" }],
    ["write_file", { path, content: "two\nfour", mode: "append" }],
    ["edit_file", { path, old_text: "two", new_text: "x" }],
    ["edit_file", { path, old_text: "one", new_text: "$&" }],
    ["edit_file", { path, start_line: 3, new_text: "three" }],
    ["read_file", { path }],
    ["read_file", { path, start_line: 2, end_line: 2 }],
    ["list_files", { path: "." }],
  );
  expect(results[2]).toContain("more than once");
  expect(results.slice(5)).toEqual([
    "1\t$&\n2\ttwo\n3\tthree\n4\tfour",
    "2\ttwo\n[The file has 4 lines.]",
    `${path} (17 bytes)`,
  ]);
  expect(new ChatFolder(site.data, OWNER.id, "other").list()).toEqual([]);
  expect(new ChatFolder(site.data, "other", "../c").list()).toEqual([]);
});

test("replacing a whole file needs approval, by either tool", async () => {
  const { run, folder } = await start();
  folder.write("a", "one\ntwo\n");
  const results = await run(
    ["write_file", { path: "./a", content: "" }],
    ["edit_file", { path: "a", old_text: "one\ntwo", new_text: "" }],
    ["edit_file", { path: "a", start_line: 1, end_line: 2, new_text: "x" }],
  );
  expect(results).toEqual(Array(3).fill(has("approval")));
  expect(folder.read("a")).toBe("one\ntwo\n");
});

test.skipIf(process.platform === "win32")("no path leaves the folder", async () => {
  const { run, folder, site } = await start("{all: allow}");
  const soul = join(site.workspace, "SOUL.md");
  folder.write("a", "");
  fs.symlinkSync(soul, join(folder.root, "link"));
  fs.symlinkSync(site.workspace, join(folder.root, "parent"));
  fs.symlinkSync(join(site.workspace, "mcp.json"), join(folder.root, "dangling"));
  for (const path of ["../x", "b\\..\\..\\x", soul, `${folder.root}/../x`, "link", "parent/mcp.json", "dangling"]) {
    const results = await run(
      ["read_file", { path }],
      ["write_file", { path, content: "x" }],
      ["edit_file", { path, start_line: 1, new_text: "x" }],
      ["list_files", { path }],
    );
    expect(results, path).toEqual(Array(4).fill(has("outside this chat's folder")));
  }
  expect(folder.list()).toEqual([{ path: "a", bytes: 0 }]);
  expect(fs.existsSync(join(site.workspace, "mcp.json"))).toBe(false);
});

test("the limits on size and count keep what is there", async () => {
  const { folder } = await start();
  folder.write("0", "kept");
  expect(() => folder.write("0", "x".repeat(600_000))).toThrow("512 KB");
  for (let i = 1; i < MAX_FILES; i++) fs.writeFileSync(join(folder.root, String(i)), "");
  expect(() => folder.write("more", "")).toThrow("200 files");
  fs.truncateSync(join(folder.root, "1"), 21 * 1024 * 1024);
  expect(() => folder.write("0", "longer")).toThrow("20 MB");
  expect(folder.read("0")).toBe("kept");
});

test("an upload is decoded and never overwrites silently, and a download is an attachment", async () => {
  const { site, folder } = await start();
  const url = `/api/chat-file?${new URLSearchParams({ chat: "../c", path: "页.html" })}`;
  const put = async (body, more = "") => (await site.fetch(url + more, { method: "PUT", body })).status;
  expect(await put(Buffer.from([1, 2, 3]))).toBe(422);
  expect(await put(Buffer.from("\uFEFF你好", "utf16le"))).toBe(200);
  expect(await put("new")).toBe(409);
  const response = await site.fetch(url);
  expect(response.headers.get("content-disposition")).toMatch(/^attachment/);
  expect(await response.text()).toBe("你好");
  expect(await put("new", "&replace=true")).toBe(200);
  expect(folder.read("页.html")).toBe("new");
  await site.fetch("/api/chat-folder?chat=../c", { method: "DELETE" });
  expect(fs.existsSync(folder.root)).toBe(false);
});

const node = (file) => ["exec", { command: `"${process.execPath}" ${file}` }];

test("exec is absent until it is turned on, and then asks", async () => {
  expect(await (await start("{exec: allow}")).run(node("-v"))).toEqual([has('no tool "exec"')]);
  expect(await (await start("all", "tools: {exec: true}")).run(node("-v"))).toEqual([has("approval")]);
});

test("exec runs in the folder without our keys, caps output and reports a failure", async () => {
  vi.stubEnv("OPENAI_API_KEY", "sk-planted");
  onTestFinished(() => void vi.unstubAllEnvs());
  const { run, folder } = await start("{exec: allow}", "tools: {exec: true}");
  folder.write("env.cjs", "console.log(process.env)");
  folder.write("loud.cjs", "console.log('x'.repeat(5e6) + 'END'); process.exitCode = 3");
  const [env, loud] = await run(node("env.cjs"), node("loud.cjs"));
  expect(env).toMatch(/PATH/i);
  expect(env).not.toContain("sk-planted");
  expect(loud).toMatch(/exit code 3[\s\S]*were cut[\s\S]*END$/);
  expect(loud.length).toBeLessThan(17_000);
});

test.each(["time-out", "Stop"])("%s ends a command's children too", { timeout: 20_000 }, async (cause) => {
  const seconds = cause === "Stop" ? 60 : 3;
  const { send, folder } = await start("{exec: allow}", `tools: {exec: true, exec_timeout: ${seconds}}`);
  folder.write("parent.cjs", "require('child_process').fork('child.cjs')");
  folder.write(
    "child.cjs",
    `const server = require('http').createServer((_, out) => out.end()).listen(0, '127.0.0.1', () =>
      require('fs').writeFileSync('port', String(server.address().port)));
    setTimeout(process.exit, 30000)`,
  );
  const stop = new AbortController();
  const events = send([node("parent.cjs")], stop.signal).catch(() => []);
  const reach = () => fetch(`http://127.0.0.1:${folder.read("port")}`);
  await vi.waitFor(reach, 10_000);
  if (cause === "Stop") stop.abort();
  else expect(await events).toContainEqual(expect.objectContaining({ content: has("took over 3 s") }));
  await vi.waitFor(() => expect(reach()).rejects.toThrow(), 5000);
});
