import { isDeepStrictEqual } from "node:util";
import { AppError } from "@/lib/errors";
import { type Connections, findConnection, missingConnection, savedId } from "./connections";
import { normaliseBaseUrl, normaliseKey } from "./endpoint";
import { findPreset, usualName } from "./presets";
import type { Saved, SavedConnection } from "./saved-settings";
import type { ConnectionDraft, SettingsChange } from "./settings-form";
import { MAX_CONNECTIONS } from "./settings-limits";
import { EMBEDDED } from "./types";

const MAX_SLUG_CHARS = 40;

/** The draft over what is stored. A new connection has no id yet, and one that nobody named no name. */
export function draftedConnection(draft: ConnectionDraft, saved: Saved): SavedConnection {
  const provider = savedId(draft.provider ?? "");
  const stored = saved.connections.find((other) => other.provider === provider);
  if (provider && !stored && (draft.server || !findPreset(provider))) throw missingConnection({ saved }, provider);
  const baseUrl = normaliseBaseUrl(draft.baseUrl);
  const keptKey = stored?.baseUrl === baseUrl ? stored.apiKey : "";
  const models = new Map((draft.models ?? stored?.models ?? []).map((entry) => [entry.id, entry]));
  models.delete(draft.model);
  const keptName = stored && stored.name !== usualName(stored.server, stored.baseUrl) ? stored.name : "";
  return {
    provider,
    name: draft.name ?? keptName,
    server: draft.server ?? stored?.server ?? provider,
    baseUrl,
    apiKey: draft.apiKey === undefined ? keptKey : normaliseKey(draft.apiKey),
    model: draft.model,
    contextTokens: draft.contextTokens,
    models: [...models.values()],
  };
}

function firstFree(base: string, separator: string, isTaken: (candidate: string) => boolean): string {
  for (let count = 1; ; count++) {
    const candidate = count === 1 ? base : base + separator + count;
    if (!isTaken(candidate)) return candidate;
  }
}

function nameFor({ name, server, baseUrl }: SavedConnection, others: SavedConnection[]): string {
  const isTaken = (wanted: string) => others.some((other) => other.name.toLowerCase() === wanted.toLowerCase());
  if (!name) return firstFree(usualName(server, baseUrl), " ", isTaken);
  if (!isTaken(name)) return name;
  throw new AppError("name_taken", 409, [
    `There is already a connection named "${name}". Choose another name.`,
    `已经有名为“${name}”的连接。请换一个名称。`,
  ]);
}

/** Made from the name, since people type it in config.yaml. One that is added again gets its old id, and so its chats. */
function newId({ name, server, baseUrl }: SavedConnection, { environment, saved }: Connections): string {
  const revived = saved.removed.findLast((old) => old.baseUrl === baseUrl && (!name || old.name === name));
  if (revived) return revived.provider;
  const ids = new Set([...environment, ...saved.connections, ...saved.removed].map(({ provider }) => provider));
  const words = name
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .toLowerCase()
    .slice(0, MAX_SLUG_CHARS)
    .match(/[a-z\d]+/g);
  // A preset's id stands for that service, in config.yaml and in the snippets' choice of key.
  const isReserved = (id: string) => id === EMBEDDED || (id !== server && findPreset(id) !== undefined);
  return firstFree(words?.join("-") ?? server, "-", (id) => ids.has(id) || isReserved(id));
}

/** A request that was sent twice. */
function isRepeat(stored: SavedConnection, added: SavedConnection): boolean {
  const named = { ...added, provider: stored.provider, name: added.name || stored.name };
  return isDeepStrictEqual(stored, named);
}

function withConnection(connections: Connections, draft: ConnectionDraft): [Saved, id: string] {
  const { saved } = connections;
  const drafted = draftedConnection(draft, saved);
  const repeated = drafted.provider ? undefined : saved.connections.find((stored) => isRepeat(stored, drafted));
  if (repeated) return [saved, repeated.provider];

  const provider = drafted.provider || newId(drafted, connections);
  const others = saved.connections.filter((other) => other.provider !== provider);
  if (others.length >= MAX_CONNECTIONS) {
    throw new AppError("too_many_connections", 400, [
      `Settings holds at most ${MAX_CONNECTIONS} connections. Remove one first.`,
      `最多只能保存 ${MAX_CONNECTIONS} 个连接。请先移除一个。`,
    ]);
  }
  const place = saved.connections.findIndex((other) => other.provider === provider);
  const connection = { ...drafted, provider, name: nameFor(drafted, others) };
  const removed = saved.removed.filter((old) => old.provider !== provider);
  return [
    { ...saved, connections: others.toSpliced(place < 0 ? others.length : place, 0, connection), removed },
    provider,
  ];
}

export function applyChange(connections: Connections, { connection, use, ...settings }: SettingsChange): Saved {
  const [saved, id] = connection ? withConnection(connections, connection) : [connections.saved];
  const wanted = use && id ? id : settings.active;
  if (!wanted) return { ...saved, ...settings };
  // Refuses a provider that could not be used.
  if (wanted !== EMBEDDED) findConnection({ ...connections, saved }, wanted);
  return { ...saved, ...settings, active: savedId(wanted) };
}

export function withoutConnection(saved: Saved, id: string): Saved {
  const provider = savedId(id);
  const gone = saved.connections.filter((connection) => connection.provider === provider);
  return {
    ...saved,
    active: saved.active === provider ? null : saved.active,
    connections: saved.connections.filter((connection) => connection.provider !== provider),
    removed: [...saved.removed, ...gone.map(({ name, baseUrl }) => ({ provider, name, baseUrl }))].slice(
      -MAX_CONNECTIONS,
    ),
  };
}
