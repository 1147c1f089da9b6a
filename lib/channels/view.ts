import type { Services } from "@/lib/agent/input";
import { isShelf } from "@/lib/persona/shelves";
import { inLocale, type Locale } from "@/lib/text/locale";
import { foldName } from "@/lib/workspace/files";
import { listPeople } from "./people";
import type { Channel } from "./store";
import type { ChannelState, ChannelView } from "./types";

/** What a server wrote is true only for as long as its lease runs. */
function stateOf({ isPaused, isPublished, heldUntil, state }: Channel): ChannelState {
  if (isPaused) return "paused";
  if (!isPublished) return "unpublished";
  return heldUntil > Date.now() ? state : "waiting";
}

export async function channelView({ db, personas }: Services, channel: Channel, locale: Locale): Promise<ChannelView> {
  const { id, publication, persona, kind, name, account, fault } = channel;
  return {
    id,
    publication,
    persona: isShelf(persona) ? null : (personas.ids().find((own) => foldName(own) === persona) ?? persona),
    kind,
    name: name || account,
    state: stateOf(channel),
    lastError: fault && { message: inLocale(fault.text, locale), at: fault.at },
    people: await listPeople(db, id),
  };
}
