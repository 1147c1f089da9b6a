import { createHash } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";

export interface Fault {
  status?: number;
  /** Sends this many bytes, then waits for `release` or `drop`. */
  holdAfter?: number;
  corrupt?: boolean;
  ignoreRange?: boolean;
}

export const sha256 = (bytes: Uint8Array): string => createHash("sha256").update(bytes).digest("hex");

/** A local model hub. `files` and `faults` are keyed by `owner/repository/file`; an unknown file gets 403. */
export async function startHub(files: Record<string, Buffer>) {
  const faults: Record<string, Fault | undefined> = {};
  const downloads: { file: string; offset: number }[] = [];
  const held: (() => void)[] = [];

  const server = createServer((request, response) => {
    const url = decodeURIComponent(request.url ?? "");
    const listed = /^\/api\/models\/(.+)/.exec(url)?.[1];
    if (listed) {
      const names = Object.keys(files).filter((name) => name.startsWith(`${listed}/`));
      return response.end(
        JSON.stringify({ siblings: names.map((name) => ({ rfilename: name.slice(listed.length + 1) })) }),
      );
    }
    const file = url.slice(1).replace(/\/resolve\/[^/]+/, "");
    const [whole, fault = {}] = [files[file], faults[file]];
    const offset = fault.ignoreRange ? 0 : Number(/\d+/.exec(request.headers.range ?? "")?.[0] ?? 0);
    if (request.method === "GET") downloads.push({ file, offset });
    if (!whole || fault.status) return response.writeHead(fault.status ?? 403).end();

    const body = fault.corrupt ? Buffer.alloc(whole.length - offset, "?") : whole.subarray(offset);
    response.writeHead(offset > 0 ? 206 : 200, { "content-length": body.length, etag: `"${sha256(whole)}"` });
    const pause = fault.holdAfter ?? body.length;
    if (request.method === "HEAD" || pause >= body.length) return response.end(body);
    response.write(body.subarray(0, pause));
    held.push(() => response.end(body.subarray(pause)));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");

  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    faults,
    downloads,
    release() {
      for (const finish of held.splice(0)) finish();
    },
    drop: () => server.closeAllConnections(),
    async close() {
      server.closeAllConnections();
      await new Promise((resolve) => server.close(resolve));
    },
  };
}
