import { type Connections, findConnection } from "./connections";
import { type Endpoint, toEndpoint } from "./endpoint";
import { findPreset } from "./presets";
import type { SavedConnection } from "./saved-settings";
import { EMBEDDED, type ModelChoice, type ModelDefaults, type ModelSummary, type Sampling } from "./types";

export interface Sources extends Connections {
  config: ModelDefaults;
}

export interface Target {
  /** Null for the embedded model. */
  endpoint: Endpoint | null;
  /** Undefined leaves the choice to the server, or to the embedded model's own setting. */
  model: string | undefined;
  source: ModelSummary["source"];
  contextTokens: number | null;
  sampling: Sampling;
}

/** Sent when nothing names a model. A server with one model ignores the name; any other says what it wants. */
export const ANY_MODEL = "default";

function defaultProvider({ environment, saved, config }: Sources): [provider: string, source: Target["source"]] {
  if (environment[0]) return [environment[0].provider, "environment"];
  if (saved.active) return [saved.active, "settings"];
  return config.provider ? [config.provider, "config"] : [EMBEDDED, "default"];
}

function enteredSize({ model, contextTokens, models }: SavedConnection, wanted: string | undefined): number | null {
  const own = models.find(({ id }) => id === wanted)?.contextTokens;
  return own ?? (!model || model === wanted ? contextTokens : null);
}

/** Each setting comes from the first of: the request, the environment, the settings page, config.yaml. */
export function resolveTarget(sources: Sources, choice: ModelChoice = {}): Target {
  const { saved, config } = sources;
  const [usual, usualSource] = defaultProvider(sources);
  const provider = choice.provider || usual;
  const source = choice.provider || choice.model ? "request" : usualSource;
  const sampling = choice.defaults ?? {
    temperature: saved.temperature ?? config.temperature,
    max_tokens: saved.maxTokens ?? config.max_tokens,
  };
  if (provider === EMBEDDED) {
    const model = choice.model || (source === "config" ? config.model : undefined);
    return { endpoint: null, model, source, contextTokens: null, sampling };
  }

  const connection = findConnection(sources, provider);
  const endpoint = toEndpoint(connection);
  const fromConfig = (config.provider ?? usual) === provider ? config.model : undefined;
  const model = choice.model || connection.model || fromConfig || findPreset(endpoint.server)?.model;
  const contextTokens = connection.entered.map((entry) => enteredSize(entry, model)).find(Boolean) ?? null;
  return { endpoint, model, source, contextTokens, sampling };
}
