import { randomBytes } from "node:crypto";
import type { Actor } from "@/lib/actor";
import type { Services } from "@/lib/agent/input";
import { findPinned } from "@/lib/agent/pinned";
import { runTurn } from "@/lib/agent/turn";
import type { Database } from "@/lib/db/schema";
import { toPersona } from "@/lib/persona/persona";
import { PUBLISHED } from "@/lib/persona/reference";
import { isLive, listPublications } from "@/lib/publish/publications";
import { listReleases } from "@/lib/publish/releases";
import type { Locale } from "@/lib/text/locale";
import { foldName } from "@/lib/workspace/files";
import type { Caller, Items, ListedModel } from "./caller";

/** The rows' actor in `settings`, with the version of their format. */
const SHELF = "api-items/1";
const ITEM_DAYS = 30;
const DAY_MS = 86_400_000;

/** An id begins with its time, so that the old ones are a range of keys. */
const stamp = (at: number): string => at.toString(16).padStart(12, "0");
const keyOf = (id: string): string => id.slice(id.indexOf("_") + 1);

function ownItems(db: Database): Items {
  const oldest = stamp(Date.now() - ITEM_DAYS * DAY_MS);
  return {
    newId: (kind) => `${kind}_${stamp(Date.now())}${randomBytes(12).toString("hex")}`,
    async keep(id, text) {
      await db.deleteFrom("settings").where("actor", "=", SHELF).where("key", "<", oldest).execute();
      await db
        .insertInto("settings")
        .values({ actor: SHELF, key: keyOf(id), value: JSON.stringify(text) })
        .execute();
    },
    async find(ids) {
      const idOf = new Map(ids.map((id) => [keyOf(id), id]));
      const kept = db.selectFrom("settings").select(["key", "value"]).where("actor", "=", SHELF);
      const rows = await kept
        .where("key", ">=", oldest)
        .where("key", "in", [...idOf.keys()])
        .execute();
      return new Map(rows.map(({ key, value }) => [idOf.get(key) ?? key, JSON.parse(value)]));
    },
  };
}

async function publishedModels({ db, personas, versions }: Services): Promise<ListedModel[]> {
  await versions.settled();
  const ids = new Map(personas.ids().map((id) => [foldName(id), id]));
  const models: ListedModel[] = [];
  for (const { id: publication, persona, release } of (await listPublications(db)).filter(isLive)) {
    const id = `${ids.get(persona) ?? persona}@${PUBLISHED}`;
    const live = (await listReleases(db, publication)).find(({ number }) => number === release);
    // A persona that really has this id wins, and is listed already.
    if (live && !ids.has(foldName(id))) models.push({ id, name: live.name });
  }
  return models;
}

export function ownerCaller(app: Services, actor: Actor, locale: Locale): Caller {
  const { personas } = app;
  return {
    list: async () => [...(await personas.list(locale)).filter(({ error }) => !error), ...(await publishedModels(app))],
    async find(name) {
      const pinned = await findPinned(app, name);
      if (!pinned) return personas.load(name);
      return { id: name, name: pinned.release?.name ?? personas.nameOf(toPersona(pinned.source), pinned.id) };
    },
    turn: (call, signal) => runTurn(app, { ...call, actor: { ...actor, role: "api" } }, signal),
    items: ownItems(app.db),
    // Nothing is hidden from the owner.
    secret: actor.id,
    isOwner: true,
  };
}
