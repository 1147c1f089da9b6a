import { createHash } from "node:crypto";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { gzipSync } from "node:zlib";

/** A publication's id has no hyphen. */
export const FILES_PATH = "/p/-/";

export const SCRIPT_TYPE = "text/javascript; charset=utf-8";

const TYPES = new Map([
  ["page.js", SCRIPT_TYPE],
  ["page.css", "text/css; charset=utf-8"],
  ["inter.woff2", "font/woff2"],
]);

export const readBuilt = (packageRoot: string, name: string): Promise<Buffer<ArrayBuffer>> =>
  readFile(join(packageRoot, "public", "visitor", name));

/** Serves the page's built files. A browser asks each time whether its copy still holds, so an upgrade shows at once. */
export function visitorFiles(packageRoot: string): (request: Request, name: string) => Promise<Response | undefined> {
  const kept = new Map<string, { plain: Buffer<ArrayBuffer>; zipped: Buffer<ArrayBuffer>; etag: string }>();
  return async (request, name) => {
    const type = TYPES.get(name);
    if (!type) return undefined;
    const plain = await readBuilt(packageRoot, name);
    let file = kept.get(name);
    if (!file?.plain.equals(plain)) {
      file = { plain, zipped: gzipSync(plain), etag: `W/"${createHash("sha256").update(plain).digest("base64url")}"` };
      kept.set(name, file);
    }
    const headers = new Headers({ etag: file.etag, vary: "accept-encoding", "cache-control": "no-cache" });
    if (request.headers.get("if-none-match") === file.etag) return new Response(null, { status: 304, headers });
    const zips = type.startsWith("text/") && /\bgzip\b/.test(request.headers.get("accept-encoding") ?? "");
    const body = zips ? file.zipped : plain;
    if (zips) headers.set("content-encoding", "gzip");
    headers.set("content-type", type);
    headers.set("content-length", String(body.length));
    return new Response(body, { headers });
  };
}
