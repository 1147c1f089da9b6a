import { AppError } from "@/lib/http/errors";
import { type Catalog, type ListedModel, listModels } from "./catalog";
import { type Endpoint, normaliseBaseUrl, normaliseKey } from "./endpoint";
import type { EnvironmentConnection } from "./environment";
import { findPreset } from "./presets";
import { probe } from "./probe";
import { resolveTarget } from "./resolve";
import type { Saved, SavedSettings } from "./saved-settings";
import type { ConnectionDraft, SettingsChange, SettingsView, TestResult } from "./settings-form";

/** What the settings page does. Nothing that it returns holds a key. */
export interface SettingsEditor {
  view(): Promise<SettingsView>;
  change(change: SettingsChange): Promise<void>;
  forget(provider: string): Promise<void>;
  list(draft: ConnectionDraft): Promise<ListedModel[]>;
  /** Asks for a few real tokens: a model list proves neither the key, the credit nor the model's name. */
  test(draft: ConnectionDraft, signal: AbortSignal): Promise<TestResult>;
}

function endpointOf({ provider, baseUrl: pasted, apiKey }: ConnectionDraft, saved: Saved): Endpoint {
  const baseUrl = normaliseBaseUrl(pasted);
  const stored = saved.connections.find((other) => other.provider === provider && other.baseUrl === baseUrl);
  const key = apiKey === undefined ? (stored?.apiKey ?? "") : normaliseKey(apiKey);
  return { provider, server: provider, baseUrl, apiKey: key };
}

function changed(saved: Saved, { connection, ...settings }: SettingsChange): Saved {
  if (!connection) return { ...saved, ...settings };
  const others = saved.connections.filter(({ provider }) => provider !== connection.provider);
  return { ...saved, ...settings, connections: [...others, { ...connection, ...endpointOf(connection, saved) }] };
}

async function firstListed(endpoint: Endpoint): Promise<string> {
  const [first] = await listModels(endpoint);
  if (first) return first.id;
  throw new AppError("model_not_found", 502, [
    `${endpoint.baseUrl} lists no models. Load one on that server, or type its name.`,
    `${endpoint.baseUrl} 没有列出任何模型。请在该服务上加载一个，或直接填写模型名。`,
  ]);
}

export function settingsEditor(
  store: SavedSettings,
  environment: () => EnvironmentConnection[],
  catalog: Catalog,
): SettingsEditor {
  return {
    async view() {
      const { active, temperature, maxTokens, connections } = await store.read();
      return {
        active,
        temperature,
        maxTokens,
        connections: connections.map(({ apiKey, ...shown }) => ({ ...shown, hasKey: apiKey !== "" })),
        overriddenBy: environment()[0]?.variables ?? [],
      };
    },
    async change(change) {
      await store.update((before) => {
        const saved = changed(before, change);
        // Refuses a provider that could not be used.
        if (change.active)
          resolveTarget({ environment: environment(), saved, config: {} }, { provider: change.active });
        return saved;
      });
      catalog.clear();
    },
    forget: (provider) =>
      store.update((saved) => ({
        ...saved,
        active: saved.active === provider ? null : saved.active,
        connections: saved.connections.filter((connection) => connection.provider !== provider),
      })),
    list: async (draft) => listModels(endpointOf(draft, await store.read())),
    async test(draft, signal) {
      const saved = await store.read();
      const endpoint = endpointOf(draft, saved);
      const model = draft.model || findPreset(draft.provider)?.model || (await firstListed(endpoint));
      const started = performance.now();
      await probe(endpoint, model, saved.temperature ?? undefined, signal);
      return { model, milliseconds: Math.round(performance.now() - started) };
    },
  };
}
