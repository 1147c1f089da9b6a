import { once } from "node:events";
import { mkdir, mkdtemp, rm, writeFile } from "node:fs/promises";
import { createServer, get, type IncomingMessage } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { brotliCompressSync, brotliDecompressSync } from "node:zlib";
import { afterAll, expect, it } from "vitest";
import { withCompressedAssets } from "./compressed-assets";

const root = await mkdtemp(join(tmpdir(), "soulscope-assets-"));
await mkdir(join(root, "static", "chunks"), { recursive: true });
for (const path of ["static/chunks/a-1.js.br", "outside.js.br"])
  await writeFile(join(root, path), brotliCompressSync("run()"));
const server = createServer(
  withCompressedAssets(join(root, "static"), async (_, outgoing) => void outgoing.end("next")),
);
await once(server.listen(0, "127.0.0.1"), "listening");

afterAll(async () => {
  server.close();
  await rm(root, { recursive: true });
});

async function ask(path: string, encodings: string): Promise<string> {
  const { port } = server.address() as AddressInfo;
  const request = get({ host: "127.0.0.1", port, path, agent: false, headers: { "accept-encoding": encodings } });
  const [response] = (await once(request, "response")) as [IncomingMessage];
  const body = Buffer.concat(await response.toArray());
  return String(response.headers["content-encoding"] === "br" ? brotliDecompressSync(body) : body);
}

it.each(["br", "gzip, deflate, br, zstd", "gzip, br;q=0.5"])("sends the Brotli copy for %s", async (encodings) => {
  expect(await ask("/_next/static/chunks/a-1.js?v=1", encodings)).toBe("run()");
});

it.each([
  ["/_next/static/chunks/a-1.js", "gzip, deflate"],
  ["/_next/static/chunks/a-1.js", "gzip, br;q=0"],
  ["/_next/static/chunks/missing.js", "br"],
  ["/_next/static/../outside.js", "br"],
])("leaves %s with %s to Next", async (path, encodings) => {
  expect(await ask(path, encodings)).toBe("next");
});
