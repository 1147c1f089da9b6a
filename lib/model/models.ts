import type { SettingsStore } from "@/lib/db/settings";
import { AppError } from "@/lib/errors";
import { createCatalog, type Listing } from "./catalog";
import { createConnector, type ModelFacts, type Preview } from "./connection";
import { usableIds } from "./connections";
import type { EmbeddedEndpoint, EmbeddedModels } from "./embedded/types";
import { embeddedConnector } from "./embedded-connection";
import type { Endpoint } from "./endpoint";
import { type Environment, type EnvironmentConnection, environmentConnections } from "./environment";
import { providerOffers } from "./offers";
import { ollamaSight, ollamaSizes } from "./ollama";
import { CUSTOM, findPreset, OLLAMA } from "./presets";
import { ANY_MODEL, resolveTarget, type Sources, type Target } from "./resolve";
import { savedSettings } from "./saved-settings";
import { type SettingsEditor, settingsEditor } from "./settings-editor";
import type { ModelOffers, ModelOverview } from "./settings-form";
import type { Patience } from "./stream";
import { EMBEDDED, type ModelChoice, type ModelDefaults, type Models } from "./types";

export interface ModelService extends Models {
  settings: SettingsEditor;
  /** The model in use, and those that can be had without a download or a new key. */
  overview(): Promise<ModelOverview>;
  /** Starts the chosen model if it is embedded and on disk. Otherwise gives null, and never downloads. */
  wake(choice: ModelChoice | undefined, signal: AbortSignal): Promise<EmbeddedEndpoint | null>;
}

export interface ModelsOptions {
  env: Environment;
  settings: SettingsStore;
  embedded: EmbeddedModels;
  defaults(): Promise<ModelDefaults>;
  patience?: Partial<Patience>;
}

/** A target, with what its server says of it. */
interface Located {
  endpoint: Endpoint;
  model: string;
  size: number | null;
  sees?: boolean;
}

function factsOf({ source, sampling, contextTokens: entered }: Target, found: Located): ModelFacts {
  const { endpoint, model, size, sees } = found;
  const { provider, server, baseUrl } = endpoint;
  // Others refuse what does not fit. Ollama drops it unseen, so a larger size from Settings cannot be believed.
  const contextTokens = server === OLLAMA && entered && size ? Math.min(entered, size) : (entered ?? size);
  return { summary: { provider, model, baseUrl, source, contextTokens }, server, sampling, sees };
}

export function createModels({ env, settings, embedded, defaults, patience }: ModelsOptions): ModelService {
  const store = savedSettings(settings);
  const catalog = createCatalog();
  const ollama = ollamaSizes();
  const ollamaSees = ollamaSight();
  const connector = createConnector({ patience });
  const onThisMachine = embeddedConnector(embedded, connector);
  let parsed: EnvironmentConnection[] | undefined;
  const environment = () => (parsed ??= environmentConnections(env));

  async function readSources(): Promise<Sources> {
    const [saved, config] = await Promise.all([store.read(), defaults()]);
    const isNamedAbove = config.provider === EMBEDDED && env.SOULSCOPE_EMBEDDED_MODEL;
    return { environment: environment(), saved, config: isNamedAbove ? { ...config, model: undefined } : config };
  }

  async function locate(target: Target, named: Endpoint): Promise<Located> {
    // Only its list tells what a Custom server is.
    const isSized = findPreset(named.server)?.hidesContext || (target.contextTokens && named.server !== CUSTOM.id);
    const { models, server = named.server }: Listing =
      target.model && isSized ? { models: [] } : await catalog.known(named);
    const model = target.model ?? models[0]?.id ?? ANY_MODEL;
    // A server with one model answers to any name.
    const entry = models.length === 1 ? models[0] : models.find(({ id }) => id === model);
    const sees = server === OLLAMA ? await ollamaSees(named, model) : entry?.sees;
    return { endpoint: { ...named, server }, model, size: entry?.contextTokens ?? null, sees };
  }

  async function peek(choice?: ModelChoice): Promise<Preview> {
    const target = resolveTarget(await readSources(), choice);
    if (!target.endpoint) return onThisMachine.peek(target);
    const found = await locate(target, target.endpoint);
    return connector.preview(
      factsOf(target, { ...found, size: ollama.last(found.endpoint, found.model) ?? found.size }),
    );
  }

  async function offers(inUse?: string): Promise<ModelOffers> {
    const [sources, local] = await Promise.all([readSources(), embedded.state("en")]);
    const remote = await providerOffers(sources, catalog, inUse);
    const ready = local.models.filter((model) => model.ready);
    const choices = [...remote, ...ready.map(({ id, name }) => ({ provider: EMBEDDED, model: id, label: name }))];
    return { choices, providers: usableIds(sources) };
  }

  return {
    peek,
    settings: settingsEditor(store, environment, catalog),
    describe: async (choice) => (await peek(choice)).summary,

    async *connect(choice, signal, waiting) {
      const target = resolveTarget(await readSources(), choice);
      if (!target.endpoint) return yield* onThisMachine.connect(target, signal, waiting);
      const { endpoint, model, size: listed, sees } = await locate(target, target.endpoint);
      const size = endpoint.server === OLLAMA ? yield* ollama.measure(endpoint, model, signal) : listed;
      return connector.open(factsOf(target, { endpoint, model, size, sees }), endpoint);
    },

    async wake(choice, signal) {
      const target = resolveTarget(await readSources(), choice);
      return target.endpoint ? null : onThisMachine.wake(target, signal);
    },

    async overview() {
      const { summary } = await peek().catch(async (error: unknown) => {
        if (!(error instanceof AppError)) throw error;
        // The picker is needed most when the default model cannot be had.
        throw new AppError(error.code, error.status, error.text, { details: { ...(await offers()) } });
      });
      return { ...summary, ...(await offers(summary.provider)) };
    },
  };
}
