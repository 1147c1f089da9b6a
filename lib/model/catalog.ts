import { setTimeout as sleep } from "node:timers/promises";
import { z } from "zod";
import { AppError } from "@/lib/errors";
import { openClient } from "./client";
import { type Endpoint, nativeUrl } from "./endpoint";
import { callFault, notAnApi } from "./faults";
import { loadedModels } from "./ollama";
import { CUSTOM, findPreset, OLLAMA } from "./presets";

export interface ListedModel {
  id: string;
  contextTokens: number | null;
  /** Whether it takes pictures, where the server says. */
  sees?: boolean;
}

export interface Listing {
  models: ListedModel[];
  /** The kind of server, where a Custom one gave itself away. */
  server?: string;
}

const MAX_MODELS = 2000;
const LOOKUP_MS = 8000;
/** How long a turn waits for the first lookup. Later turns never wait. */
const PATIENCE_MS = 1000;
const FRESH_MS = 60_000;
/** A server that is down, or has no model, may be put right at any moment. */
const EMPTY_FRESH_MS = 2000;

const NO_LIST: Listing = { models: [] };

const size = z.number().int().positive().optional().catch(undefined);
const listSchema = z.object({
  // Ollama with no model sends null.
  data: z
    .array(
      z.object({
        id: z.string(),
        owned_by: z.unknown().optional(),
        max_model_len: size,
        context_length: size,
        max_input_tokens: size,
        architecture: z
          .object({ input_modalities: z.array(z.string()) })
          .optional()
          .catch(undefined),
      }),
    )
    .nullable(),
});
const propsSchema = z.object({
  default_generation_settings: z.object({ n_ctx: size }),
  modalities: z.object({ vision: z.boolean() }).optional().catch(undefined),
});

/** llama.cpp lists the size that the model was trained for; the size that it runs with is at /props. */
async function llamaProps(endpoint: Endpoint, signal: AbortSignal): Promise<z.infer<typeof propsSchema> | undefined> {
  const props = await openClient(endpoint)
    .get(nativeUrl(endpoint, "/props"), { signal })
    .catch(() => null);
  return propsSchema.safeParse(props).data;
}

async function lookUp(endpoint: Endpoint): Promise<Listing> {
  // Such a server lists what could be deployed, and refuses a request that names one of those.
  if (findPreset(endpoint.server)?.hasDeployments) return NO_LIST;
  const signal = AbortSignal.timeout(LOOKUP_MS);
  const page = await openClient(endpoint)
    .get("/models", { signal })
    .catch((error: unknown) =>
      Promise.reject(error instanceof SyntaxError ? notAnApi(endpoint) : callFault(endpoint, error)),
    );
  const list = listSchema.safeParse(page).data;
  if (!list) throw notAnApi(endpoint);
  const entries = (list.data ?? []).slice(0, MAX_MODELS);
  const isCustom = endpoint.server === CUSTOM.id;
  const isLlama = entries[0]?.owned_by === "llamacpp";
  const props = isLlama ? await llamaProps(endpoint, signal) : undefined;
  // Each of Ollama's names ends in a tag.
  const mayBeOllama =
    endpoint.server === OLLAMA || (isCustom && !isLlama && entries.every(({ id }) => id.includes(":")));
  const loaded = mayBeOllama && entries.length > 0 ? await loadedModels(endpoint, signal) : null;
  const models = entries.map(({ id, max_model_len, context_length, max_input_tokens, architecture }) => ({
    // Gemini lists "models/NAME", and its requests take NAME.
    id: endpoint.server === "gemini" ? id.replace(/^models\//, "") : id,
    contextTokens:
      max_model_len ??
      context_length ??
      max_input_tokens ??
      props?.default_generation_settings.n_ctx ??
      loaded?.find(({ name }) => name === id)?.context_length ??
      null,
    sees: architecture?.input_modalities.includes("image") ?? props?.modalities?.vision,
  }));
  const found = isLlama ? "llamacpp" : loaded ? OLLAMA : undefined;
  return { models, server: isCustom ? found : undefined };
}

export async function listModels(endpoint: Endpoint): Promise<ListedModel[]> {
  return (await lookUp(endpoint)).models;
}

export interface Catalog {
  /** The last known list, refreshed in the background. Empty where the server has none. */
  known(endpoint: Endpoint): Promise<Listing>;
  clear(): void;
}

interface Entry {
  listing: Promise<Listing>;
  at: number;
  /** The next caller after a short while waits for a new lookup, since this one found nothing to go on with. */
  isEmpty?: boolean;
}

export function createCatalog(): Catalog {
  const entries = new Map<string, Entry>();
  return {
    async known(endpoint) {
      // Two accounts at one address may have different models.
      const key = [endpoint.server, endpoint.baseUrl, endpoint.apiKey].join("\n");
      const last = entries.get(key);
      if (last && performance.now() - last.at < (last.isEmpty ? EMPTY_FRESH_MS : FRESH_MS)) return last.listing;
      const old = last?.isEmpty ? undefined : last?.listing;
      const lookup: Promise<Listing> = lookUp(endpoint).then(
        (listing) => {
          entry.isEmpty = listing.models.length === 0;
          return listing;
        },
        // The list is a nicety: a server that is really down is reported by the turn itself.
        (error: unknown) => {
          entry.isEmpty = !old && error instanceof AppError && error.code === "provider_unreachable";
          return old ?? NO_LIST;
        },
      );
      const listing = old ?? Promise.race([lookup, sleep(PATIENCE_MS, NO_LIST, { ref: false })]);
      const entry: Entry = { listing, at: performance.now() };
      entries.set(key, entry);
      void lookup.then(() => Object.assign(entry, { listing: lookup, at: performance.now() }));
      return listing;
    },
    clear: () => entries.clear(),
  };
}
