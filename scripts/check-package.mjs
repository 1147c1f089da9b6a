// Installs the package outside the checkout and has its command serve a page, chat and publish.
// By default it checks the tarball of `npm pack`; with --git, an install from this repository's HEAD.
// With --embedded it chats on the real tiny model, in place of a scripted provider.
import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { existsSync, mkdtempSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { rm } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { pathToFileURL } from "node:url";
import { ROOT, runNpm } from "./lib/run.mjs";
import { startServerProcess } from "./lib/server-process.mjs";

const folder = mkdtempSync(join(tmpdir(), "soulscope-package-"));
const installed = join(folder, "node_modules", "soulscope");

function pack() {
  assert(runNpm(["pack", "--pack-destination", folder], { quiet: true }), "npm pack failed");
  const tarball = join(folder, readdirSync(folder)[0] ?? "");
  console.log(`The tarball is ${(statSync(tarball).size / 1e6).toFixed(1)} MB.`);
  return tarball;
}

/** @param {string} source */
function install(source) {
  writeFileSync(join(folder, "package.json"), '{ "private": true }');
  const options = { cwd: folder, quiet: true, env: { NODE_LLAMA_CPP_SKIP_DOWNLOAD: "true" } };
  assert(runNpm(["install", "--no-audit", "--no-fund", "--prefer-offline", source], options), "npm install failed");
  assert(runNpm(["exec", "--offline", "--no", "--", "soulscope", "--version"], options), "the command does not run");
  assert(existsSync(join(installed, "dist", "model-worker.mjs")), "the model process is missing");
  for (const file of ["worker.js", "cmaps/UniGB-UCS2-H.bcmap"])
    assert(existsSync(join(installed, "public", "readers", file)), `the file reader's ${file} is missing`);
  assert(existsSync(join(installed, "judge-adapter", "smollm2-1.7b.gguf")), "the judge's adapter is missing");
}

/** A provider that answers with the first message that it was sent, which must be the persona. */
const provider = createServer(async (request, response) => {
  if (request.method !== "POST") return void response.writeHead(404).end();
  const { messages } = /** @type {{ messages: { content: string }[] }} */ (await json(request));
  const choices = [{ index: 0, delta: messages[0], finish_reason: "stop" }];
  response.writeHead(200, { "content-type": "text/event-stream" });
  response.end(`data: ${JSON.stringify({ choices })}\n\ndata: [DONE]\n\n`);
});

/** @param {string} url */
async function checkPages(url) {
  const page = await fetch(url);
  assert.equal(page.status, 200, "the first page");
  const assets = new Set((await page.text()).match(/\/_next\/static\/[^"\\]+\.(js|css)/g));
  assert(assets.size > 0, "the page names no script");
  const faces = [];
  for (const sheet of [...assets].filter((path) => path.endsWith(".css"))) {
    const css = await (await fetch(url + sheet)).text();
    for (const [, file = ""] of css.matchAll(/url\("?([^")]+-latin-[^")]+\.woff2)/g)) {
      faces.push(new URL(file, url + sheet).pathname);
    }
  }
  assert.equal(faces.length, 3, "the typefaces");
  for (const path of [
    ...assets,
    ...faces,
    "/icon.svg",
    "/compare",
    "/lab",
    "/lessons",
    "/class",
    "/settings",
    "/api/lessons",
  ]) {
    const response = await fetch(url + path);
    assert.equal(response.status, 200, path);
    await response.arrayBuffer();
  }
}

/** @param {string} url */
async function checkChat(url) {
  const body = JSON.stringify({ messages: [{ role: "user", content: "What is your name?" }], temperature: 0 });
  const stream = await (await fetch(`${url}/api/chat`, { method: "POST", body })).text();
  const events = [...stream.matchAll(/^data:(.*)/gm)].map(([, data]) => JSON.parse(data ?? ""));
  assert.equal(events.at(-1)?.type, "done", stream);
  assert.match(events.map(({ type, text }) => (type === "text" ? text : "")).join(""), /Alex/);
}

/** @param {string} url */
async function checkVisit(url) {
  const { url: page, publication } = await (await fetch(`${url}/api/personas/soul/publish`, { method: "POST" })).json();
  const files = (await (await fetch(page)).text()).match(/\/p\/-\/[\w.]+/g) ?? [];
  assert.equal(files.length, 2, "the visitor's page names its script and its stylesheet");
  for (const path of [...files, "/p/-/inter.woff2", `/p/${publication}/widget.js`]) {
    const response = await fetch(url + path);
    assert.equal(response.status, 200, path);
    await response.arrayBuffer();
  }
  const headers = { authorization: `Visitor ${randomUUID()}` };
  const body = JSON.stringify({ text: "What is your name?" });
  const stream = await (await fetch(`${url}/api/p/${publication}/messages`, { method: "POST", headers, body })).text();
  const { turns } = await (await fetch(`${url}/api/p/${publication}`, { headers })).json();
  assert(turns.length === 1 && turns[0].reply.trim() && turns[0].outcome !== "error", stream);
}

try {
  install(process.argv.includes("--git") ? `git+${pathToFileURL(ROOT)}` : pack());
  await once(provider.listen(0, "127.0.0.1"), "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (provider.address());
  const settings = process.argv.includes("--embedded")
    ? "SOULSCOPE_EMBEDDED_MODEL=HuggingFaceTB/SmolLM2-135M-Instruct\n"
    : `OPENAI_BASE_URL=http://127.0.0.1:${port}/v1\nOPENAI_MODEL=echo\n`;
  writeFileSync(join(folder, ".env"), settings);
  const command = join(installed, "bin", "soulscope.mjs");
  const server = await startServerProcess(command, ["--port", "0"], { cwd: folder, env: {} });
  try {
    await checkPages(server.link);
    await checkChat(server.link);
    await checkVisit(server.link);
    assert(existsSync(join(folder, "templates", "SOUL.md")), "no workspace was made in the current folder");
  } finally {
    await server.stop();
    console.log(server.output());
  }
  console.log("The installed package serves its pages, chats, and answers a visitor.");
} finally {
  provider.close();
  await rm(folder, { recursive: true, force: true, maxRetries: 3 });
}
