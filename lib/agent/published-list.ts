import type { Database } from "@/lib/db/schema";
import { summarise } from "@/lib/persona/library";
import { toPersona } from "@/lib/persona/persona";
import { type ListedPersona, publishedName } from "@/lib/persona/reference";
import type { PersonaSummary } from "@/lib/persona/types";
import { foldName } from "@/lib/workspace/files";
import type { Services } from "./input";
import { readRelease } from "./release";

/** Of the live releases. Every tab asks for the list every few seconds, and a release never changes. */
const summaries = new WeakMap<Database, Map<string, PersonaSummary | undefined>>();

async function summaryOf(db: Database, publication: string, number: number): Promise<PersonaSummary | undefined> {
  const release = await readRelease(db, publication, number);
  return release && summarise({ ...toPersona(release.source), id: release.persona, name: release.name, path: "" });
}

/** Gives each persona that is published the summary of its live release. */
export async function withPublished({ db, isFenced }: Services, personas: PersonaSummary[]): Promise<ListedPersona[]> {
  if (isFenced) return personas;
  const rows = await db.selectFrom("publications").select(["id", "persona", "release"]).execute();
  const known = summaries.get(db);
  const kept: NonNullable<typeof known> = new Map();
  const live = new Map<string, PersonaSummary | undefined>();
  for (const { id, persona, release } of rows) {
    if (release === null) continue;
    const key = `${id}/${release}`;
    kept.set(key, known?.get(key) ?? (await summaryOf(db, id, release)));
    live.set(persona, kept.get(key));
  }
  summaries.set(db, kept);
  if (live.size === 0) return personas;
  const taken = new Set(personas.map(({ id }) => foldName(id)));
  return personas.map((persona) => {
    const [summary, id] = [live.get(foldName(persona.id)), publishedName(persona.id)];
    return summary && !taken.has(foldName(id)) ? { ...persona, published: { ...summary, id } } : persona;
  });
}
