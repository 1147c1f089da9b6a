import { AppError } from "@/lib/http/errors";
import type { Endpoint } from "./endpoint";
import type { EnvironmentConnection } from "./environment";
import { EMBEDDED, findPreset, PRESETS } from "./presets";
import type { Saved } from "./saved-settings";
import type { ModelChoice, ModelDefaults, ModelSummary, Sampling } from "./types";

export interface Sources {
  environment: EnvironmentConnection[];
  saved: Saved;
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

function defaultProvider({ environment, saved, config }: Sources): [provider: string, source: Target["source"]] {
  if (environment[0]) return [environment[0].provider, "environment"];
  if (saved.active) return [saved.active, "settings"];
  return config.provider ? [config.provider, "config"] : [EMBEDDED, "default"];
}

function presetEndpoint(provider: string): Endpoint {
  const preset = findPreset(provider);
  if (!preset) {
    const known = [...PRESETS.map(({ id }) => id), EMBEDDED].join(", ");
    throw new AppError("unknown_provider", 400, [
      `There is no provider "${provider}". Use one of: ${known}.`,
      `没有名为“${provider}”的服务商。可用的有：${known}。`,
    ]);
  }
  if (preset.needsKey || !preset.baseUrl) {
    throw new AppError("provider_not_set", 400, [
      `The provider "${preset.name}" is not set up. Add it in Settings, or choose another model.`,
      `尚未配置服务商“${preset.name}”。请在设置中添加，或换一个模型。`,
    ]);
  }
  return { provider, server: provider, baseUrl: preset.baseUrl, apiKey: "" };
}

/** Each setting comes from the first of: the request, the environment, the settings page, config.yaml. */
export function resolveTarget(sources: Sources, choice: ModelChoice = {}): Target {
  const { environment, saved, config } = sources;
  const [usual, usualSource] = defaultProvider(sources);
  const provider = choice.provider || usual;
  const source = choice.provider || choice.model ? "request" : usualSource;
  const sampling = {
    temperature: saved.temperature ?? config.temperature,
    max_tokens: saved.maxTokens ?? config.max_tokens,
  };
  if (provider === EMBEDDED) {
    const model = choice.model || (source === "config" ? config.model : undefined);
    return { endpoint: null, model, source, contextTokens: null, sampling };
  }

  const fromEnvironment = environment.find((connection) => connection.provider === provider);
  const stored = saved.connections.find((connection) => connection.provider === provider);
  // The address and the key always come from one source, so a key cannot reach another's address.
  const { baseUrl, apiKey } = fromEnvironment ?? stored ?? presetEndpoint(provider);
  const fromPage = stored?.baseUrl === baseUrl ? stored : undefined;
  const fromConfig = (config.provider ?? usual) === provider ? config.model : undefined;
  const model = choice.model || fromEnvironment?.model || fromPage?.model || fromConfig || findPreset(provider)?.model;
  const contextTokens = fromPage && (!fromPage.model || fromPage.model === model) ? fromPage.contextTokens : null;
  return { endpoint: { provider, server: provider, baseUrl, apiKey }, model, source, contextTokens, sampling };
}
