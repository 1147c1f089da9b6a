import { z } from "zod";
import { openClient } from "./client";
import { type Endpoint, nativeUrl } from "./endpoint";
import type { StatusEvent } from "./status";

// Ollama drops what does not fit its context without a word. The size depends on its variables, the Modelfile and
// the graphics memory, and it tells the size only of a model that is loaded.

const LOOKUP_MS = 3000;
const LOAD_MS = 5 * 60_000;

const runnerSchema = z.object({
  name: z.string(),
  expires_at: z.string().default(""),
  context_length: z.number().int().positive().optional().catch(undefined),
});
type Runner = z.infer<typeof runnerSchema>;

/** Null where the server does not answer as Ollama. */
export async function loadedModels(endpoint: Endpoint, signal: AbortSignal): Promise<Runner[] | null> {
  const page = await openClient(endpoint)
    .get(nativeUrl(endpoint, "/api/ps"), { signal, timeout: LOOKUP_MS })
    .catch(() => null);
  return z.object({ models: z.array(runnerSchema) }).safeParse(page).data?.models ?? null;
}

/** A request with no prompt loads the model just as the chat that follows would. That chat reports any failure. */
function load(endpoint: Endpoint, model: string, signal: AbortSignal): Promise<boolean> {
  return openClient(endpoint)
    .post(nativeUrl(endpoint, "/api/generate"), { body: { model, stream: false }, signal, timeout: LOAD_MS })
    .then(
      () => true,
      () => false,
    );
}

const SIGHT_FRESH_MS = 60_000;
const SIGHT_LOOKUP_MS = 1000;

/** Whether a model takes pictures. Undefined where Ollama does not say. */
export function ollamaSight(): (endpoint: Endpoint, model: string) => Promise<boolean | undefined> {
  const known = new Map<string, Promise<boolean | undefined>>();
  const ask = async (endpoint: Endpoint, model: string): Promise<boolean | undefined> => {
    const page = await openClient(endpoint)
      .post(nativeUrl(endpoint, "/api/show"), { body: { model }, timeout: SIGHT_LOOKUP_MS })
      .catch(() => null);
    return z
      .object({ capabilities: z.array(z.string()) })
      .safeParse(page)
      .data?.capabilities.includes("vision");
  };
  return (endpoint, model) => {
    const key = `${endpoint.baseUrl} ${model}`;
    if (!known.has(key)) setTimeout(() => known.delete(key), SIGHT_FRESH_MS).unref();
    const answer = known.get(key) ?? ask(endpoint, model);
    known.set(key, answer);
    return answer;
  };
}

const fullName = (model: string): string => (/:[^/]*$/.test(model) ? model : `${model}:latest`).toLowerCase();

/** Models made from the same weights share a runner, which keeps the first one's name. It was just used, so it expires last. */
function runnerOf(model: string, runners: Runner[]): Runner | undefined {
  const named = runners.find(({ name }) => name.toLowerCase() === fullName(model));
  return named ?? runners.toSorted((a, b) => Date.parse(b.expires_at) - Date.parse(a.expires_at))[0];
}

export interface OllamaSizes {
  /** What `measure` last found. It asks nothing of the server. */
  last(endpoint: Endpoint, model: string): number | undefined;
  /** The size that the next request will get. Loads the model if need be. */
  measure(endpoint: Endpoint, model: string, signal: AbortSignal): AsyncGenerator<StatusEvent, number | null>;
}

export function ollamaSizes(): OllamaSizes {
  const measured = new Map<string, Runner>();
  const keyOf = ({ baseUrl }: Endpoint, model: string) => `${baseUrl} ${fullName(model)}`;
  return {
    last: (endpoint, model) => measured.get(keyOf(endpoint, model))?.context_length,

    async *measure(endpoint, model, signal) {
      // These run at ollama.com, so no runner here is theirs.
      if (/[:-]cloud$/.test(model)) return null;
      const key = keyOf(endpoint, model);
      const last = measured.get(key);
      const before = await loadedModels(endpoint, signal);
      if (!before) return last?.context_length ?? null;
      // Another program may have loaded it with a size of its own, which our request would not keep.
      const isAsMeasured = before.some((now) => now.name === last?.name && now.context_length === last.context_length);
      if (isAsMeasured) return last?.context_length ?? null;

      yield { type: "status", phase: "load", model };
      const isLoaded = await load(endpoint, model, signal);
      const runner = isLoaded ? runnerOf(model, (await loadedModels(endpoint, signal)) ?? []) : undefined;
      signal.throwIfAborted();
      if (runner) measured.set(key, runner);
      else measured.delete(key);
      return runner?.context_length ?? null;
    },
  };
}
