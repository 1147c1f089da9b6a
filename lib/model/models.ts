import type { SettingsStore } from "@/lib/db/settings";
import { createCatalog } from "./catalog";
import { createConnector, type ModelFacts, type Preview } from "./connection";
import type { EmbeddedModels } from "./embedded/types";
import { embeddedConnector } from "./embedded-connection";
import type { Endpoint } from "./endpoint";
import { type Environment, type EnvironmentConnection, environmentConnections } from "./environment";
import { CUSTOM, EMBEDDED, findPreset } from "./presets";
import { resolveTarget, type Sources, type Target } from "./resolve";
import { savedSettings } from "./saved-settings";
import { type SettingsEditor, settingsEditor } from "./settings-editor";
import type { ModelOverview, OfferedModel } from "./settings-form";
import type { Patience } from "./stream";
import type { ModelChoice, ModelDefaults, Models } from "./types";

export interface ModelService extends Models {
  settings: SettingsEditor;
  /** The model in use, and those that can be had without a download or a new key. */
  overview(): Promise<ModelOverview>;
}

export interface ModelsOptions {
  env: Environment;
  settings: SettingsStore;
  embedded: EmbeddedModels;
  defaults(): Promise<ModelDefaults>;
  patience?: Partial<Patience>;
}

/** Sent when nothing names a model. A server with one model ignores the name; any other says what it wants. */
const ANY_MODEL = "default";

function offer({ provider, baseUrl }: Endpoint, model: string): OfferedModel {
  const owner = provider === CUSTOM.id ? new URL(baseUrl).host : findPreset(provider)?.name;
  return { provider, model, label: `${model} · ${owner}` };
}

export function createModels({ env, settings, embedded, defaults, patience }: ModelsOptions): ModelService {
  const store = savedSettings(settings);
  const catalog = createCatalog();
  const connector = createConnector({ patience });
  const onThisMachine = embeddedConnector(embedded, connector);
  let parsed: EnvironmentConnection[] | undefined;
  const environment = () => (parsed ??= environmentConnections(env));

  async function readSources(): Promise<Sources> {
    const [saved, config] = await Promise.all([store.read(), defaults()]);
    const isNamedAbove = config.provider === EMBEDDED && env.SOULSCOPE_EMBEDDED_MODEL;
    return { environment: environment(), saved, config: isNamedAbove ? { ...config, model: undefined } : config };
  }

  async function providerFacts(target: Target, endpoint: Endpoint): Promise<ModelFacts> {
    const { provider, baseUrl } = endpoint;
    const isComplete = target.model && (target.contextTokens || findPreset(provider)?.hidesContext);
    const listed = isComplete ? [] : await catalog.known(endpoint);
    const model = target.model ?? listed[0]?.id ?? ANY_MODEL;
    // A server with one model answers to any name.
    const entry = listed.length === 1 ? listed[0] : listed.find(({ id }) => id === model);
    const contextTokens = target.contextTokens ?? entry?.contextTokens ?? null;
    const summary = { provider, model, baseUrl, source: target.source, contextTokens };
    return { summary, server: endpoint.server, sampling: target.sampling };
  }

  async function peek(choice?: ModelChoice): Promise<Preview> {
    const target = resolveTarget(await readSources(), choice);
    if (!target.endpoint) return onThisMachine.peek(target);
    return connector.preview(await providerFacts(target, target.endpoint));
  }

  async function providerOffers(sources: Sources, provider: string, isInUse: boolean): Promise<OfferedModel[]> {
    const { endpoint, model } = resolveTarget(sources, { provider });
    if (!endpoint) return [];
    const listed = isInUse || !model ? (await catalog.known(endpoint)).map(({ id }) => id) : [];
    const names = [...new Set(model ? [model, ...listed] : listed)];
    return names.slice(0, isInUse ? undefined : 1).map((name) => offer(endpoint, name));
  }

  return {
    peek,
    settings: settingsEditor(store, environment, catalog),
    describe: async (choice) => (await peek(choice)).summary,

    async *connect(choice, signal) {
      const target = resolveTarget(await readSources(), choice);
      if (!target.endpoint) return yield* onThisMachine.connect(target, signal);
      return connector.open(await providerFacts(target, target.endpoint), target.endpoint);
    },

    async overview() {
      const [sources, { summary }, local] = await Promise.all([readSources(), peek(), embedded.state("en")]);
      const connected = [...sources.environment, ...sources.saved.connections].map(({ provider }) => provider);
      const providers = [...new Set([summary.provider, ...connected])];
      const remote = await Promise.all(providers.map((id) => providerOffers(sources, id, id === summary.provider)));
      const ready = local.models.filter((model) => model.ready);
      const choices = [
        ...remote.flat(),
        ...ready.map(({ id, name }) => ({ provider: EMBEDDED, model: id, label: name })),
      ];
      return { ...summary, choices };
    },
  };
}
