import type { Services } from "@/lib/agent/input";
import { isShelf } from "@/lib/persona/shelves";
import { inLocale, type Locale } from "@/lib/text/locale";
import { foldName } from "@/lib/workspace/files";
import type { Publication } from "./publications";
import { listReleases } from "./releases";
import type { PublicationView } from "./types";

export interface Address {
  origin: string;
  isReachable: boolean;
}

export const pageUrl = ({ origin }: Address, publication: string): string => `${origin}/p/${publication}`;

export async function viewOf(
  { db, personas }: Services,
  { id, persona, release, lastLive, settings, spentToday, fault }: Publication,
  address: Address,
  locale: Locale,
): Promise<PublicationView> {
  const counts = await db
    .selectFrom("visits")
    .select(({ fn }) => [fn.countAll().as("visits"), fn.countAll().filterWhere("flags", ">", 0).as("flagged")])
    .where("publication", "=", id)
    .executeTakeFirst();
  return {
    id,
    persona: isShelf(persona) ? null : (personas.ids().find((own) => foldName(own) === persona) ?? persona),
    url: pageUrl(address, id),
    isReachable: address.isReachable,
    live: release,
    lastLive,
    releases: await listReleases(db, id),
    settings,
    spentToday,
    fault: fault && { message: inLocale(fault.text, locale), at: fault.at },
    visits: Number(counts?.visits),
    flagged: Number(counts?.flagged),
  };
}
