import { setImmediate as nextTurn } from "node:timers/promises";
import type { Services } from "@/lib/agent/input";
import { findPinned } from "@/lib/agent/pinned";
import { AppError } from "@/lib/errors";
import type { VersionSummary } from "@/lib/persona/types";
import type { Route } from "../route";

const MAX_LISTED = 200;

/** `key` is the id or the shelf that the history lies under. A reference has its persona's. */
async function historyOf(services: Services, name: string): Promise<[key: string, VersionSummary[]]> {
  const { personas, versions } = services;
  const id = (await findPinned(services, name))?.id ?? name;
  try {
    // Reading records what is on disk now.
    personas.read(id);
  } catch (error) {
    if (!(error instanceof AppError)) throw error;
    // A file that is gone or spoilt still has its past, which is the way to bring it back.
    for (const key of [id, personas.currentId(id), await versions.lastShelf(id)]) {
      const listed = key ? await versions.list(key) : [];
      if (key && listed.length > 0) return [key, listed];
    }
    throw error;
  }
  return [id, await versions.list(id)];
}

/** One text at a time, since all of them together can be 100 MB. */
function withTexts({ versions }: Services, key: string, listed: VersionSummary[]): Response {
  let separator = "";
  const body = new ReadableStream<Uint8Array>({
    start: (stream) => stream.enqueue(Buffer.from("[")),
    async pull(stream) {
      await nextTurn();
      for (let next = listed.shift(); next; next = listed.shift()) {
        const found = await versions.read(key, next.version);
        if (!found) continue;
        stream.enqueue(Buffer.from(separator + JSON.stringify(found)));
        separator = ",";
        return;
      }
      stream.enqueue(Buffer.from("]"));
      stream.close();
    },
  });
  return new Response(body, { headers: { "content-type": "application/json; charset=utf-8" } });
}

export const versionRoutes: Route[] = [
  {
    method: "GET",
    path: "/api/personas/:id/versions",
    access: "member",
    async handle({ app, param }) {
      const [key, listed] = await historyOf(app, param("id"));
      return withTexts(app, key, listed.slice(0, MAX_LISTED));
    },
  },
  {
    method: "GET",
    path: "/api/personas/:id/history",
    access: "member",
    handle: async ({ app, param }) => (await historyOf(app, param("id")))[1],
  },
  {
    method: "GET",
    path: "/api/personas/:id/versions/:version",
    access: "member",
    async handle({ app, param }) {
      const [key] = await historyOf(app, param("id"));
      const found = await app.versions.read(key, param("version"));
      if (found) return found;
      throw new AppError("not_found", 404, [
        "This persona has no such version. Open its history again.",
        "这个人设没有该版本。请重新打开历史版本。",
      ]);
    },
  },
];
