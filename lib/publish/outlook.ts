import type { Services } from "@/lib/agent/input";
import { previewRequest } from "@/lib/agent/prepare";
import { asReleased, readRelease } from "@/lib/agent/release";
import { parsePersona } from "@/lib/persona/format";
import type { Release } from "@/lib/persona/release";
import type { Outlook } from "./author-types";
import { freeze, GRANTED_TOOLS } from "./freeze";
import { publicationOf } from "./publications";
import { GRANTS, type Grant } from "./types";
import type { Address } from "./view";

function isGuarded(source: string): boolean {
  return parsePersona(source).settings.guards.length > 0;
}

const modelOf = ({ model }: Release): string => JSON.stringify([model.provider, model.model]);
const settingsOf = ({ files, model }: Release): string => JSON.stringify([files, model.defaults]);

/** It stores nothing, and throws what publishing would. */
export async function outlookOf(
  services: Services,
  name: string,
  grants: readonly Grant[],
  address: Address,
): Promise<Outlook> {
  const { db, personas, versions } = services;
  const persona = personas.currentId(name);
  const { source, version } = personas.load(persona);
  await versions.settled();
  async function tryWith(granted: readonly Grant[]) {
    const frozen = await freeze(services, persona, source, granted);
    const stranger = { actor: { role: "visitor", id: "" }, locale: "en", channel: "web" } as const;
    const input = { ...stranger, persona, messages: [{ role: "user" as const, content: "" }] };
    return { ...frozen, request: await previewRequest(...asReleased(services, input, frozen.release)) };
  }
  const { release, modelName, request } = await tryWith(grants);
  const tools = (await tryWith(GRANTS)).request.tools.map((tool) => tool.function.name);
  const publication = await publicationOf(db, persona);
  const last = publication && (await readRelease(db, publication.id, publication.lastLive));
  const departure = last
    ? {
        source: last.source,
        isGuarded: isGuarded(last.source),
        modelDiffers: modelOf(last) !== modelOf(release),
        settingsDiffer: settingsOf(last) !== settingsOf(release),
      }
    : null;
  return {
    persona,
    name: release.name,
    source,
    version,
    model: modelName,
    usable: GRANTS.filter((grant) => GRANTED_TOOLS[grant].some((tool) => tools.includes(tool))),
    isGuarded: isGuarded(source),
    messages: request.messages.filter(({ content }) => content),
    live: publication?.release ? departure : null,
    lastLive: publication?.release ? null : departure,
    openAt: address.isReachable ? address.origin : null,
  };
}
