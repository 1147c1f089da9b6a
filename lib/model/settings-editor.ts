import { AppError } from "@/lib/errors";
import { type Catalog, type ListedModel, listModels } from "./catalog";
import { requestId } from "./connections";
import { type Endpoint, toEndpoint } from "./endpoint";
import type { EnvironmentConnection } from "./environment";
import { findPreset, usualName } from "./presets";
import { probe } from "./probe";
import type { SavedSettings } from "./saved-settings";
import { applyChange, draftedConnection, withoutConnection } from "./settings-change";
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
  const endpointOf = async (draft: ConnectionDraft) => toEndpoint(draftedConnection(draft, await store.read()));
  return {
    async view() {
      const { active, temperature, maxTokens, connections } = await store.read();
      return {
        active,
        temperature,
        maxTokens,
        connections: connections.map(({ apiKey, ...shown }) => ({
          ...shown,
          hasKey: apiKey !== "",
          requestId: requestId(shown.provider, environment()),
        })),
        environment: environment().map(({ provider, server, baseUrl, variables }) => ({
          provider,
          name: usualName(server, baseUrl),
          baseUrl,
          variables,
        })),
        overriddenBy: environment()[0]?.variables ?? [],
      };
    },
    async change(change) {
      await store.update((saved) => applyChange({ environment: environment(), saved }, change));
      catalog.clear();
    },
    forget: (provider) => store.update((saved) => withoutConnection(saved, provider)),
    list: async (draft) => listModels(await endpointOf(draft)),
    async test(draft, signal) {
      const [saved, endpoint] = await Promise.all([store.read(), endpointOf(draft)]);
      const model = draft.model || findPreset(endpoint.server)?.model || (await firstListed(endpoint));
      const started = performance.now();
      await probe(endpoint, model, saved.temperature ?? undefined, signal);
      return { model, milliseconds: Math.round(performance.now() - started) };
    },
  };
}
