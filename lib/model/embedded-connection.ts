import type { Connector, ModelFacts, Preview } from "./connection";
import type { EmbeddedEndpoint, EmbeddedModels } from "./embedded/types";
import { EMBEDDED } from "./presets";
import type { Target } from "./resolve";
import type { StatusEvent } from "./status";
import type { Connection } from "./types";

export interface EmbeddedConnector {
  peek(target: Target): Promise<Preview>;
  connect(target: Target, signal: AbortSignal): AsyncGenerator<StatusEvent, Connection>;
}

function factsOf({ source, sampling }: Target, model: string, running: EmbeddedEndpoint | null): ModelFacts {
  return {
    summary: { provider: EMBEDDED, model, baseUrl: null, source, contextTokens: running?.contextTokens ?? null },
    server: EMBEDDED,
    sampling: { ...sampling, max_tokens: sampling.max_tokens ?? running?.maxTokens },
    counter: running?.counter,
    defaultSystem: running?.defaultSystem,
  };
}

/** Makes the embedded model look like any provider. */
export function embeddedConnector(embedded: EmbeddedModels, connector: Connector): EmbeddedConnector {
  return {
    async peek(target) {
      const running = await embedded.running(target.model);
      if (running) return connector.preview(factsOf(target, running.model.name, running));
      const { current, models } = await embedded.state("en");
      const name = target.model ? (models.find(({ id }) => id === target.model)?.name ?? target.model) : current.name;
      return connector.preview(factsOf(target, name, null));
    },
    async *connect(target, signal) {
      const running = yield* embedded.start(target.model, signal);
      const { baseUrl, apiKey, model } = running;
      const endpoint = { provider: EMBEDDED, server: EMBEDDED, baseUrl, apiKey };
      return connector.open(factsOf(target, model.name, running), endpoint);
    },
  };
}
