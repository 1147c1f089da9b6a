import { setTimeout as sleep } from "node:timers/promises";
import { z } from "zod";
import { openClient } from "./client";
import type { Endpoint } from "./endpoint";
import { callFault, notAnApi } from "./faults";

export interface ListedModel {
  id: string;
  contextTokens: number | null;
}

const MAX_MODELS = 2000;
const LOOKUP_MS = 8000;
/** How long a turn waits for the first lookup. Later turns never wait. */
const PATIENCE_MS = 1000;
const FRESH_MS = 60_000;

const size = z.number().int().positive().optional().catch(undefined);
const listSchema = z.object({
  // Ollama with no model sends null.
  data: z
    .array(z.object({ id: z.string(), owned_by: z.unknown().optional(), max_model_len: size, context_length: size }))
    .nullable(),
});
const propsSchema = z.object({ default_generation_settings: z.object({ n_ctx: size }) });

/** llama.cpp lists the size that the model was trained for; the size that it runs with is at /props. */
async function llamaContext(endpoint: Endpoint, signal: AbortSignal): Promise<number | undefined> {
  const url = `${endpoint.baseUrl.replace(/\/v1$/, "")}/props`;
  const props = await openClient(endpoint)
    .get(url, { signal })
    .catch(() => null);
  return propsSchema.safeParse(props).data?.default_generation_settings.n_ctx;
}

export async function listModels(endpoint: Endpoint): Promise<ListedModel[]> {
  const signal = AbortSignal.timeout(LOOKUP_MS);
  const page = await openClient(endpoint)
    .get("/models", { signal })
    .catch((error: unknown) =>
      Promise.reject(error instanceof SyntaxError ? notAnApi(endpoint) : callFault(endpoint, error)),
    );
  const list = listSchema.safeParse(page).data;
  if (!list) throw notAnApi(endpoint);
  const models = (list.data ?? []).slice(0, MAX_MODELS);
  const shared = models[0]?.owned_by === "llamacpp" ? await llamaContext(endpoint, signal) : undefined;
  return models.map(({ id, max_model_len, context_length }) => ({
    id,
    contextTokens: max_model_len ?? context_length ?? shared ?? null,
  }));
}

export interface Catalog {
  /** The last known list, refreshed in the background. Empty where the server has none. */
  known(endpoint: Endpoint): Promise<ListedModel[]>;
  clear(): void;
}

export function createCatalog(): Catalog {
  const entries = new Map<string, { models: Promise<ListedModel[]>; at: number }>();
  return {
    known(endpoint) {
      const last = entries.get(endpoint.baseUrl);
      if (last && performance.now() - last.at < FRESH_MS) return last.models;
      // The list is a nicety: a server that is really down is reported by the turn itself.
      const lookup = listModels(endpoint).catch(() => last?.models ?? []);
      const models = last?.models ?? Promise.race([lookup, sleep(PATIENCE_MS, [], { ref: false })]);
      const entry = { models, at: performance.now() };
      entries.set(endpoint.baseUrl, entry);
      void lookup.then(() => Object.assign(entry, { models: lookup }));
      return models;
    },
    clear: () => entries.clear(),
  };
}
