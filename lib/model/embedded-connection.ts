import type { Connector, ModelFacts, Preview } from "./connection";
import { publishedSampling } from "./embedded/catalogue";
import { requesterHeaders } from "./embedded/requester";
import type { EmbeddedEndpoint, EmbeddedModels } from "./embedded/types";
import type { Target } from "./resolve";
import type { StatusEvent } from "./status";
import { type Connection, EMBEDDED, type Waiting } from "./types";

export interface EmbeddedConnector {
  peek(target: Target): Promise<Preview>;
  connect(target: Target, signal: AbortSignal, waiting?: Waiting): AsyncGenerator<StatusEvent, Connection>;
  wake(target: Target, signal: AbortSignal): Promise<EmbeddedEndpoint | null>;
}

function factsOf({ source, sampling }: Target, model: string, running: EmbeddedEndpoint | null): ModelFacts {
  const set = Object.entries(sampling).filter(([, value]) => value !== undefined);
  return {
    summary: { provider: EMBEDDED, model, baseUrl: null, source, contextTokens: running?.contextTokens ?? null },
    server: EMBEDDED,
    sampling: { ...publishedSampling(model), max_tokens: running?.maxTokens, ...Object.fromEntries(set) },
    counter: running?.counter,
    defaultSystem: running?.defaultSystem,
  };
}

/** Makes the embedded model look like any provider. */
export function embeddedConnector(embedded: EmbeddedModels, connector: Connector): EmbeddedConnector {
  return {
    async peek(target) {
      const { model, running } = await embedded.next(target.model);
      return connector.preview(factsOf(target, model.name, running));
    },
    async *connect(target, signal, waiting) {
      const running = yield* embedded.start(target.model, signal, waiting);
      const { baseUrl, apiKey, model } = running;
      const facts = factsOf(target, model.name, running);
      const endpoint = { provider: EMBEDDED, server: EMBEDDED, baseUrl, apiKey };
      return {
        ...connector.preview(facts),
        stream: (call, stop) =>
          connector.open(facts, { ...endpoint, headers: requesterHeaders(call.requester) }).stream(call, stop),
      };
    },
    async wake(target, signal) {
      const { model } = await embedded.next(target.model);
      if (!model.ready) return null;
      const starting = embedded.start(model.id, signal);
      for (;;) {
        const step = await starting.next();
        if (step.done) return step.value;
      }
    },
  };
}
