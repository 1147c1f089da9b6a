import { totalmem } from "node:os";
import type { SettingsStore } from "@/lib/db/settings";
import { AppError, type ErrorCode, toAppError } from "@/lib/errors";
import type { StatusEvent } from "@/lib/model/status";
import { inLocale, type Locale } from "@/lib/text/locale";
import { CATALOGUE, type Catalogue, type Environment, type ModelSpec, resolveModel } from "./catalogue";
import { assertRuntime, childConverter } from "./child";
import { Choice, type Selection } from "./choice";
import { memoryShort, modelStopped } from "./errors";
import { Job, type Progress } from "./job";
import { launchModel } from "./model-process";
import { ProcessPool } from "./process-pool";
import { cacheSettings, PromptCache, type Whose } from "./prompt-cache";
import { ModelStore } from "./store";
import type { EmbeddedEndpoint, EmbeddedModelInfo, EmbeddedModels, EmbeddedState } from "./types";

export interface EmbeddedOptions {
  env: Environment;
  settings: SettingsStore;
  dataDir: string;
  /** The bundle of worker/main.ts. */
  workerPath: string;
  catalogue?: Catalogue;
}

interface Preparation {
  job: Job<EmbeddedEndpoint>;
  /** Aborted once the tiny model is to answer in the meantime. Null where the wait is short anyway. */
  hurry: AbortController | null;
}

/** The failures that another model can get round. */
const FALLBACK_CODES: ErrorCode[] = ["hub_refused", "disk_full", "memory_short"];
/** The key of the job that tries one model after another. No model has this id. */
const AUTOMATIC = "";

const keyOf = ({ spec, reserves }: Selection): string => (reserves.length > 0 ? AUTOMATIC : spec.id);
const alone = (spec: ModelSpec): Selection => ({ spec, reserves: [] });

export function createEmbeddedModels(options: EmbeddedOptions): EmbeddedModels {
  return new Manager(options);
}

class Manager implements EmbeddedModels {
  private readonly catalogue: Catalogue;
  private readonly choice: Choice;
  private readonly store: ModelStore;
  private readonly cache: PromptCache;
  private readonly pool = new ProcessPool();
  private readonly underWay = new Map<string, Preparation>();
  private error: AppError | null = null;
  private closed = false;

  constructor(private readonly options: EmbeddedOptions) {
    const { env, settings, dataDir, workerPath } = options;
    this.catalogue = options.catalogue ?? CATALOGUE;
    this.choice = new Choice(this.catalogue, env, settings);
    this.store = new ModelStore(env, () => this.choice.hub(), childConverter(workerPath));
    this.cache = new PromptCache(cacheSettings(dataDir, env));
    // The limit may have been lowered since the last start.
    this.cache.trim().catch(() => {});
  }

  async state(locale: Locale): Promise<EmbeddedState> {
    // Read first: a job that ends while the files are looked at must not leave a state that is idle yet not ready.
    const preparations = [...this.underWay.values()];
    const long = preparations.filter(({ hurry }) => hurry);
    const activity = (long.at(-1) ?? preparations.at(-1))?.job.status ?? null;
    let { error } = this;
    const { choice, store, catalogue, cache } = this;
    const { chosen, fallback, mirror } = await choice.preferences.read();
    let current: EmbeddedModelInfo;
    try {
      current = await store.describe((await choice.select()).spec);
    } catch (cause) {
      // A bad name in the environment must not break the page that explains it.
      const id = choice.fixed ?? chosen ?? "";
      current = { id, name: id, role: "custom", bytes: null, ready: false, removable: false };
      error = toAppError(cause);
    }
    const models = await Promise.all((await choice.specs()).map((spec) => store.describe(spec)));
    const standsIn = choice.fixed || chosen ? null : fallback;
    const canHurry = long.length > 0 && current.role !== "tiny";
    return {
      current,
      fixedByEnvironment: choice.fixed !== undefined,
      models: models.some((model) => model.id === current.id) ? models : [...models, current],
      activity,
      meanwhile: canHurry ? (long.some(({ hurry }) => hurry?.signal.aborted) ? "answering" : "offered") : null,
      fallbackReason: standsIn && inLocale(standsIn.reason, locale),
      offer: standsIn?.role === "tiny" && !standsIn.isLastResort ? await store.describe(catalogue.fallback) : null,
      mirror: { address: choice.fixedHub ? null : mirror, fixedByEnvironment: choice.fixedHub !== undefined },
      promptCache: { bytes: await cache.bytes(), maxBytes: cache.settings.maxBytes },
      error: error?.toWire(locale) ?? null,
    };
  }

  async *start(
    id: string | undefined,
    signal: AbortSignal,
    { patient = false } = {},
  ): AsyncGenerator<StatusEvent, EmbeddedEndpoint> {
    signal.throwIfAborted();
    const selection = await this.choice.select(id);
    const running = this.pool.take(selection.spec.id);
    if (running) return running;
    const { job, hurry } = await this.begin(selection);
    if (patient || !hurry) return yield* job.follow(signal);
    try {
      return yield* job.follow(AbortSignal.any([signal, hurry.signal]));
    } catch (error) {
      if (error !== hurry.signal.reason) throw error;
      return yield* this.start(this.catalogue.tiny.id, signal);
    }
  }

  async next(id?: string): Promise<{ model: EmbeddedModelInfo; running: EmbeddedEndpoint | null }> {
    const selection = await this.choice.select(id);
    const spec = this.underWay.get(keyOf(selection))?.hurry?.signal.aborted ? this.catalogue.tiny : selection.spec;
    const running = this.pool.peek(spec.id);
    return { model: running?.model ?? (await this.store.describe(spec)), running };
  }

  async use(id?: string): Promise<void> {
    if (id !== undefined) await this.choice.choose(resolveModel(id, this.catalogue));
    this.error = null;
    const selection = await this.choice.select();
    if (!this.pool.take(selection.spec.id)) await this.begin(selection);
  }

  async useMirror(address: string): Promise<void> {
    await this.choice.setMirror(address);
    if (this.error) await this.use();
  }

  answerNow(): void {
    for (const { hurry } of this.underWay.values()) hurry?.abort();
  }

  cancel(): void {
    for (const { job } of this.underWay.values()) job.cancel();
    this.underWay.clear();
  }

  async remove(id: string): Promise<void> {
    const spec = resolveModel(id, this.catalogue);
    const job = this.underWay.get(spec.id)?.job;
    job?.cancel();
    await job?.ended;
    await this.pool.stop(spec.id);
    await this.store.remove(spec);
    await this.choice.drop(spec);
    this.error = null;
  }

  async forget(whose: Whose): Promise<void> {
    await this.pool.forget(whose);
    await this.cache.forget(whose);
  }

  async close(): Promise<void> {
    this.closed = true;
    const endings = [...this.underWay.values()].map(({ job }) => job.ended);
    this.cancel();
    await Promise.all(endings);
    await this.pool.close();
  }

  private async begin(selection: Selection): Promise<Preparation> {
    const { spec, reserves } = selection;
    const { ready, bytes } = await this.store.describe(spec);
    if (this.closed) throw modelStopped();
    const key = keyOf(selection);
    const shared = this.underWay.get(key);
    if (shared) return shared;

    this.error = null;
    const first: StatusEvent = ready
      ? { type: "status", phase: "load", model: spec.name }
      : { type: "status", phase: "download", model: spec.name, received: 0, total: bytes ?? 0 };
    const job: Job<EmbeddedEndpoint> = new Job(first, async (progress) => {
      try {
        return await (reserves.length > 0 ? this.firstToBeHad(selection, progress) : this.prepare(spec, progress));
      } catch (cause) {
        const error = toAppError(cause);
        if (!progress.signal.aborted && error.code !== "download_cancelled") this.error = error;
        throw error;
      } finally {
        if (this.underWay.get(key)?.job === job) this.underWay.delete(key);
      }
    });
    const preparation = { job, hurry: ready || spec.role === "tiny" ? null : new AbortController() };
    this.underWay.set(key, preparation);
    return preparation;
  }

  private async firstToBeHad({ spec, reserves }: Selection, progress: Progress): Promise<EmbeddedEndpoint> {
    const { signal, report } = progress;
    try {
      signal.throwIfAborted();
      const { job } = await this.begin(alone(spec));
      if (signal.aborted) job.cancel();
      for await (const status of job.follow(signal)) report(status);
      return await job.result;
    } catch (error) {
      const [next, ...rest] = reserves;
      if (!next || !(error instanceof AppError && FALLBACK_CODES.includes(error.code))) throw error;
      this.error = null;
      await this.choice.fallBackOn(next, error.text);
      return this.firstToBeHad({ spec: next, reserves: rest }, progress);
    }
  }

  private async prepare(spec: ModelSpec, progress: Progress): Promise<EmbeddedEndpoint> {
    const running = this.pool.take(spec.id);
    if (running) return running;
    const { workerPath } = this.options;
    const { signal } = progress;
    const memory = Math.min(totalmem(), process.constrainedMemory() || Number.POSITIVE_INFINITY);
    if (memory < (spec.memoryBytes ?? 0)) throw memoryShort(spec.name, spec.memoryBytes);
    if (!(await this.store.describe(spec)).ready) await assertRuntime(workerPath, signal);
    const file = await this.store.obtain(spec, progress);
    progress.report({ type: "status", phase: "load", model: spec.name });
    const model = await this.store.describe(spec);
    const child = await launchModel({ workerPath, file, model, spec, cache: this.cache.settings, signal });
    this.pool.add(spec.id, child);
    return child.endpoint;
  }
}
