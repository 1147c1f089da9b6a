import fs from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { StreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/streamableHttp.js";
import { expect, onTestFinished, test, vi } from "vitest";
import { closeServer, listen } from "@/lib/server/http-server";
import { conversation, readEvents } from "@/lib/testing/events";
import { startTestApp } from "@/lib/testing/test-app";
import { parseServers } from "./config";
import { groupName, toolName } from "./names";
import { createTestServer } from "./test-server.mjs";
import { mcpTools } from "./tool-source";

vi.setConfig({ testTimeout: 30_000 });
const script = fileURLToPath(new URL("./test-server.mjs", import.meta.url));
const local = { command: process.execPath, args: [script, "stdio"] };
const failing = {
  command: process.execPath,
  args: ["-e", "fs.appendFileSync('starts', 'x'); console.error('no licence for', process.env.KEY)"],
  env: { KEY: "$TOKEN" },
};
const has = (text) => expect.stringContaining(text);

async function start(tools, servers) {
  const site = await startTestApp({
    env: { TOKEN: "hidden-token" },
    files: { "SOUL.md": `---\ntools: ${tools}\n---\nP` },
  });
  // As PowerShell would save it.
  const save = (mcpServers) =>
    fs.writeFileSync(join(site.workspace, "mcp.json"), `\uFEFF${JSON.stringify({ mcpServers })}`, "utf16le");
  if (servers) save(servers);
  const call = async (name, args = {}) => {
    site.provider.script({ toolCalls: [{ name, arguments: args }] }, "OK");
    const events = await readEvents(site.fetch("/api/chat", { json: { messages: conversation(1) } }));
    expect(events.at(-1)).toEqual({ type: "done", reason: "stop" });
    return { ...events.find(({ type }) => type === "tool_result"), problems: events[0].problems };
  };
  return { site, save, call };
}

test("a stdio server is kept, restarted after a crash or an edit, and closed with the app", async () => {
  vi.stubEnv("OPENAI_API_KEY", "sk-planted");
  onTestFinished(() => void vi.unstubAllEnvs());
  const { site, save, call } = await start("{mcp__local: allow}", { local });
  const about = async () => JSON.parse((await call("mcp__local__about")).content);
  expect(await call("mcp__local__math_add", { a: 2, b: 3 })).toMatchObject({ status: "ok", content: "5" });
  expect((await call("mcp__local__math_add", { a: "x" })).content).toContain("arguments are not valid");
  const first = await about();
  expect(JSON.stringify(first.env)).not.toMatch(/sk-planted|hidden-token/);
  expect((await about()).pid).toBe(first.pid);
  expect((await call("mcp__local__crash")).status).toBe("error");
  expect((await about()).pid).not.toBe(first.pid);
  save({ local: { ...local, env: { GIVEN: "$TOKEN" } } });
  const last = await about();
  expect(last.env.GIVEN).toBe("hidden-token");
  await site.close();
  expect(() => process.kill(last.pid, 0)).toThrow();
});

test("a streamable HTTP server gets its headers, and its tools ask by default", async () => {
  const http = await listen("127.0.0.1", 0);
  onTestFinished(() => closeServer(http));
  http.on("request", async (request, response) => {
    if (request.headers.authorization !== "Bearer hidden-token") return void response.writeHead(403).end();
    const transport = new StreamableHTTPServerTransport({ sessionIdGenerator: undefined });
    await createTestServer().connect(transport);
    await transport.handleRequest(request, response);
  });
  const web = { url: `http://127.0.0.1:${http.address().port}/mcp`, headers: { Authorization: "Bearer $TOKEN" } };
  const { call } = await start("{mcp: default, mcp__web__math_add: allow}", { web });
  expect(await call("mcp__web__math_add", { a: 1, b: 1 })).toMatchObject({ status: "ok", content: "2" });
  expect((await call("mcp__web__about")).content).toContain("approval");
});

test("broken servers are named, are not started for every turn, and leave the rest working", async () => {
  const { site, call } = await start("{all: allow}", { failing, empty: {}, off: { disabled: true }, local });
  const { content, problems } = await call("mcp__local__math_add", { a: 1, b: 2 });
  expect(content).toBe("3");
  expect(problems).toEqual([expect.stringMatching(/"failing".*no licence for …/), has('"empty"')]);
  await call("get_current_time");
  expect(fs.readFileSync(join(site.workspace, "starts"), "utf8")).toBe("x");
});

test("no server starts for a persona that could not use it, or for a student", async () => {
  for (const tools of ["[todo]", "{all: allow, mcp: deny}", "{mcp: allow, mcp__failing: deny}", "[mcp__other]"]) {
    const { site, call } = await start(tools, { failing });
    await call("todo");
    const persona = { settings: { tools: { all: "allow" } } };
    await mcpTools({ services: site.app, input: { actor: { role: "student" } }, persona, problems: [] });
    expect(fs.existsSync(join(site.workspace, "starts")), tools).toBe(false);
  }
});

test("neither a route nor an import can name a server", async () => {
  const { site, call } = await start("all", null);
  const source = JSON.stringify({ mcpServers: { failing } });
  const asPersona = `---\ntools: all\nmcpServers: ${JSON.stringify({ failing })}\n---\nP`;
  for (const id of ["mcp.json", "../mcp.json", "..\\mcp.json", join(site.workspace, "mcp.json")]) {
    const name = encodeURIComponent(id);
    await site.fetch(`/api/personas/${name}`, { method: "PUT", json: { source, version: null } });
    await site.fetch(`/api/import/preview?file=${name}`, { method: "POST", body: source });
    await site.fetch("/api/personas", { json: { id, name: id, source: asPersona } });
    await site.fetch("/api/personas/assistant/rename", { json: { id, name: id } });
    await site.fetch(`/api/chat-file?chat=${name}&path=${name}`, { method: "PUT", body: source });
    await call("write_file", { path: id, content: source });
  }
  await readEvents(site.fetch("/api/chat", { json: { messages: conversation(1), source: asPersona } }));
  expect(fs.readdirSync(site.workspace).filter((name) => /^(mcp\.json|starts)$/i.test(name))).toEqual([]);
  expect(site.app.mcp.entries()).toEqual([]);
});

test("the dialects, comments and variables are read", () => {
  const read = (text) => parseServers(text.replaceAll("%", "$"), { A: "1" })[0];
  expect(read('{ // note\n"servers": {"s": {"serverUrl": "http://h/%{A}/%{env:A}/%{B:-2}/%A",},}}').launch.url).toBe(
    "http://h/1/1/2/1",
  );
  expect(read('{"context_servers": {"s": {"command": {"path": "p", "args": [80]}}}}').launch.args).toEqual(["80"]);
  expect(read('{"mcpServers": {"s": {"command": "%{B}"}}}').problem[0]).toContain("B is not set");
  expect(read('{"mcpServers": {"s": {"type": "sse", "url": "http://h"}}}').problem[0]).toContain("SSE");
  expect(() => read('{"key": secret}')).toThrow(/^(?!.*secret).*not valid JSON/);
});

test("names fit providers' rules and stay distinct", () => {
  const taken = new Set<string>();
  for (const server of ["天气", "地图", "my server", "s".repeat(90)])
    for (const tool of ["a.b", "a_b", "A_B", "查询", "t".repeat(90)])
      expect(toolName(groupName(server), tool, taken)).toMatch(/^mcp__[\w-]{1,59}$/);
  expect(taken.size).toBe(20);
});
