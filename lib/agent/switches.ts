import { z } from "zod";
import { OWNER } from "@/lib/actor";
import { settingsStore } from "@/lib/db/settings";
import { foldName } from "@/lib/workspace/files";
import type { Services } from "./input";

export type Switchable = "skills" | "teams";

/** The skills or teams that are off for every persona, by folded name. */
export async function switchedOff({ db }: Services, kind: Switchable): Promise<Set<string>> {
  return new Set(await settingsStore(db, OWNER.id).get(`${kind}-off`, z.array(z.string())));
}

export async function setSwitch(services: Services, kind: Switchable, name: string, on: boolean): Promise<void> {
  const off = await switchedOff(services, kind);
  if (on) off.delete(foldName(name));
  else off.add(foldName(name));
  await settingsStore(services.db, OWNER.id).set(`${kind}-off`, [...off]);
}
