import { randomInt } from "node:crypto";
import type { Services } from "@/lib/agent/input";
import { findPinned } from "@/lib/agent/pinned";
import type { Database } from "@/lib/db/schema";
import { AppError } from "@/lib/errors";
import { versionOf } from "@/lib/persona/persona";
import { foldName } from "@/lib/workspace/files";
import { freeze } from "./freeze";
import { publicationOf } from "./publications";
import { DEFAULT_SETTINGS, GRANTS, type Grant, type ReleaseSummary } from "./types";

const KEPT_RELEASES = 50;
/** The address is all that keeps a page from strangers who were not given it: about 80 bits. */
const ID = { letters: "23456789abcdefghjkmnpqrstuvwxyz", length: 16 };

/** Newest first. */
export async function listReleases(db: Database, publication: string): Promise<ReleaseSummary[]> {
  const rows = await db
    .selectFrom("releases")
    .select(["number", "version", "about", "published_at as publishedAt"])
    .where("publication", "=", publication)
    .orderBy("number", "desc")
    .execute();
  return rows.map(({ about, ...row }) => ({ ...row, ...JSON.parse(about) }));
}

async function textOf(
  services: Services,
  name: string,
  version: string | undefined,
): Promise<{ id: string; source: string }> {
  const { personas, versions } = services;
  const pinned = await findPinned(services, name);
  const asked = pinned?.id ?? personas.currentId(name);
  const { id, source: present } = personas.read(
    personas.ids().find((own) => foldName(own) === foldName(asked)) ?? asked,
  );
  // A rename or a new file under this id may still be moving the publication.
  await versions.settled();
  if (version === undefined) return { id, source: pinned?.source ?? personas.load(id).source };
  const past = versionOf(present) === version ? { source: present } : await versions.find(id, version.toLowerCase());
  if (past) return { id, source: past.source };
  throw new AppError("not_found", 404, [
    `"${id}" has no version ${version}. Choose one from its history.`,
    `“${id}”没有 ${version} 这个版本。请从历史记录中选择。`,
  ]);
}

/** Without `grants`, those of the release that was last live stay. What is live already is not stored a second time. */
export async function publish(
  services: Services,
  name: string,
  asked: { version?: string; grants?: Grant[] },
): Promise<{ publication: string; version: string }> {
  const { db } = services;
  const { id, source } = await textOf(services, name, asked.version);
  const known = await publicationOf(db, id);
  const earlier = known ? await listReleases(db, known.id) : [];
  const wanted = asked.grants ?? earlier.find(({ number }) => number === known?.lastLive)?.grants ?? [];
  const grants = GRANTS.filter((grant) => wanted.includes(grant));
  const { release, modelName } = await freeze(services, id, source, grants);
  const [version, content] = [versionOf(source), JSON.stringify(release)];

  return db.transaction().execute(async (transaction) => {
    const fresh = Array.from({ length: ID.length }, () => ID.letters[randomInt(ID.letters.length)]).join("");
    const blank = {
      release: null,
      last_live: 0,
      settings: JSON.stringify(DEFAULT_SETTINGS),
      fault: "null",
      day: "",
      spent: 0,
    };
    const row = await transaction
      .insertInto("publications")
      .values({ id: fresh, persona: foldName(id), created_at: Date.now(), ...blank })
      .onConflict((conflict) => conflict.column("persona").doUpdateSet({ fault: "null" }))
      .returning(["id", "last_live"])
      .executeTakeFirstOrThrow();
    const releases = transaction.selectFrom("releases").select("number").where("publication", "=", row.id);
    const newest = (await releases.orderBy("number", "desc").limit(1).executeTakeFirst())?.number ?? 0;
    const same = await releases.where("number", "=", row.last_live).where("content", "=", content).executeTakeFirst();
    const number = same?.number ?? newest + 1;
    if (!same) {
      const about = JSON.stringify({
        name: release.name,
        model: modelName,
        grants,
        replaced: row.last_live || undefined,
      });
      const values = { publication: row.id, number, version, about, content, published_at: Date.now() };
      await transaction.insertInto("releases").values(values).execute();
      const old = transaction.deleteFrom("releases").where("publication", "=", row.id);
      await old.where("number", "<=", number - KEPT_RELEASES).execute();
    }
    await transaction
      .updateTable("publications")
      .set({ release: number, last_live: number })
      .where("id", "=", row.id)
      .execute();
    return { publication: row.id, version };
  });
}

/** Rolls back or forward to a release, or with null unpublishes. `from` is what the caller believes to be live. */
export async function setLive(db: Database, id: string, release: number | null, from?: number | null): Promise<void> {
  if (release !== null && !(await listReleases(db, id)).some(({ number }) => number === release)) {
    throw new AppError("not_found", 404, [
      `There is no release ${release}. Only the last ${KEPT_RELEASES} are kept; choose one of those.`,
      `没有第 ${release} 次发布。只保留最近 ${KEPT_RELEASES} 次，请从中选择。`,
    ]);
  }
  const changing = db
    .updateTable("publications")
    .set({ release, fault: "null", ...(release !== null && { last_live: release }) })
    .where("id", "=", id);
  // Taking it off the air is never refused.
  const guarded =
    from === undefined || release === null
      ? changing
      : changing.where((row) =>
          row.or([row("release", from === null ? "is" : "=", from), row("release", "=", release)]),
        );
  if (await guarded.returning("id").executeTakeFirst()) return;
  throw new AppError("version_conflict", 409, [
    "What is live was changed elsewhere just now, so nothing was done. Look at it again.",
    "线上的状态刚在别处被改过，所以没有执行。请重新查看。",
  ]);
}
