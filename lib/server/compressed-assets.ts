import { readFile } from "node:fs/promises";
import { join } from "node:path";
import type { Pages } from "./pages";

// No step of the path may be a dot or two, so it cannot leave the folder.
const ASSET = /^\/_next\/static((?:\/[\w~-][\w.~-]*)+\.(js|css))(?:\?|$)/;
const TAKES_BROTLI = /(?:^|,)\s*br\s*(?:,|$|;\s*q=(?!0(?:\.0*)?\s*(?:,|$)))/;

/**
 * Sends the Brotli copy that the build left beside a script or stylesheet. The rest goes to `render`, which has gzip:
 * browsers ask for Brotli only over HTTPS and on localhost.
 */
export function withCompressedAssets(folder: string, render: Pages["render"]): Pages["render"] {
  return async (incoming, outgoing) => {
    const [, path, type] = ASSET.exec(incoming.url ?? "") ?? [];
    const isWanted = path && incoming.method === "GET" && TAKES_BROTLI.test(incoming.headers["accept-encoding"] ?? "");
    const body = isWanted && (await readFile(join(folder, `${path}.br`)).catch(() => undefined));
    if (!body) return render(incoming, outgoing);
    outgoing.writeHead(200, {
      "content-type": `text/${type === "js" ? "javascript" : "css"}; charset=utf-8`,
      "content-encoding": "br",
      "content-length": body.length,
      "cache-control": "public, max-age=31536000, immutable",
      vary: "accept-encoding",
    });
    outgoing.end(body);
  };
}
