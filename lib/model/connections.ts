import { AppError } from "@/lib/errors";
import type { Endpoint } from "./endpoint";
import type { EnvironmentConnection } from "./environment";
import { findPreset, PRESETS, usualName } from "./presets";
import type { Saved, SavedConnection } from "./saved-settings";
import { EMBEDDED, type ModelDefaults } from "./types";

export interface Connections {
  environment: EnvironmentConnection[];
  saved: Saved;
  config?: ModelDefaults;
}

/** A connection from any source. Its address and its key come from the same one, so a key cannot reach another's address. */
export interface NamedConnection extends Endpoint {
  name: string;
  model: string;
  /** Where Settings holds its models and their sizes. */
  entered: SavedConnection[];
}

/** Names a saved connection whatever the environment holds. No saved id has a dot of its own. */
const SAVED = ".saved";

export const savedId = (id: string): string => (id.endsWith(SAVED) ? id.slice(0, -SAVED.length) : id);

/** The environment keeps an id that both have. */
export function requestId(id: string, environment: EnvironmentConnection[]): string {
  return environment.some(({ provider }) => provider === id) ? id + SAVED : id;
}

function fromEnvironment({ variables, ...connection }: EnvironmentConnection, saved: Saved): NamedConnection {
  // Variables cannot give a context size, so it comes from what was saved for the same address.
  const entered = saved.connections.filter(({ baseUrl }) => baseUrl === connection.baseUrl);
  const twin = entered.find(({ provider }) => provider === connection.provider);
  const usual = usualName(connection.server, connection.baseUrl);
  const name = saved.connections.some((other) => other.name === usual) ? `${usual} (${variables[0]})` : usual;
  return { ...connection, name, model: connection.model || (twin?.model ?? ""), entered };
}

/** A server on this machine needs no setting up. */
function fromPreset(id: string): NamedConnection | undefined {
  const preset = findPreset(id);
  if (!preset?.baseUrl || preset.needsKey) return undefined;
  return { provider: id, server: id, name: preset.name, baseUrl: preset.baseUrl, apiKey: "", model: "", entered: [] };
}

function lookUp({ environment, saved, config }: Connections, id: string): NamedConnection | undefined {
  const set = environment.find(({ provider }) => provider === id);
  if (set) return fromEnvironment(set, saved);
  const stored = saved.connections.find(({ provider }) => provider === savedId(id));
  if (stored) return { ...stored, provider: id, entered: [stored] };
  const preset = fromPreset(id);
  // A chat with an Ollama elsewhere does not move to this machine's when its connection is removed, unless config.yaml says so.
  const wasElsewhere = saved.removed.some(({ provider, baseUrl }) => provider === id && baseUrl !== preset?.baseUrl);
  return wasElsewhere && config?.provider !== id ? undefined : preset;
}

export function missingConnection({ saved }: Pick<Connections, "saved">, id: string): AppError {
  const removed = saved.removed.find(({ provider }) => provider === savedId(id));
  if (removed) {
    return new AppError("provider_not_set", 400, [
      `The connection "${removed.name}" was removed. Choose another model, or add it again in Settings.`,
      `连接“${removed.name}”已被移除。请换一个模型，或在设置中重新添加。`,
    ]);
  }
  const preset = findPreset(id);
  if (preset) {
    return new AppError("provider_not_set", 400, [
      `The provider "${preset.name}" is not set up. Add it in Settings, or choose another model.`,
      `尚未配置服务商“${preset.name}”。请在设置中添加，或换一个模型。`,
    ]);
  }
  const ids = [...saved.connections.map(({ provider }) => provider), ...PRESETS.map(({ id }) => id), EMBEDDED];
  const known = [...new Set(ids)].join(", ");
  return new AppError("unknown_provider", 400, [
    `There is no provider "${id}". Use one of: ${known}.`,
    `没有名为“${id}”的服务商。可用的有：${known}。`,
  ]);
}

export function findConnection(connections: Connections, id: string): NamedConnection {
  const found = lookUp(connections, id);
  if (!found) throw missingConnection(connections, id);
  return found;
}

/** One id for each connection that someone has set up. */
export function connectedIds({ environment, saved }: Connections): string[] {
  const stored = saved.connections.map(({ provider }) => requestId(provider, environment));
  return [...environment.map(({ provider }) => provider), ...stored];
}

/** Every id that a request may name. */
export function usableIds(connections: Connections): string[] {
  const aliases = connections.saved.connections.map(({ provider }) => provider + SAVED);
  const presets = PRESETS.map(({ id }) => id).filter((id) => lookUp(connections, id));
  return [...new Set([...connectedIds(connections), ...aliases, ...presets, EMBEDDED])];
}
