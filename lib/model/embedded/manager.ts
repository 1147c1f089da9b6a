import { totalmem } from "node:os";
import type { SettingsStore } from "@/lib/db/settings";
import { AppError, toAppError } from "@/lib/http/errors";
import type { StatusEvent } from "@/lib/model/status";
import { inLocale, type Locale } from "@/lib/text/locale";
import { CATALOGUE, type Catalogue, type Environment, type ModelSpec, resolveModel } from "./catalogue";
import { fixedByEnvironment, memoryShort, modelStopped } from "./errors";
import { Job, type Progress } from "./job";
import { assertRuntime, launchModel } from "./model-process";
import { PreferenceStore } from "./preferences";
import { ProcessPool } from "./process-pool";
import { assertGguf, ModelStore } from "./store";
import type { EmbeddedEndpoint, EmbeddedModelInfo, EmbeddedModels, EmbeddedState } from "./types";

export interface EmbeddedOptions {
  env: Environment;
  settings: SettingsStore;
  /** The bundle of worker/main.ts. */
  workerPath: string;
  catalogue?: Catalogue;
}

/** The failures that a smaller model can get round. */
const FALLBACK_CODES = ["hub_refused", "disk_full", "memory_short"];
/** The key of the job that tries the default, then the tiny model. No model has this id. */
const AUTOMATIC = "";

export function createEmbeddedModels(options: EmbeddedOptions): EmbeddedModels {
  return new Manager(options);
}

class Manager implements EmbeddedModels {
  private readonly catalogue: Catalogue;
  private readonly fixed: string | undefined;
  private readonly store: ModelStore;
  private readonly preferences: PreferenceStore;
  private readonly pool = new ProcessPool();
  private readonly jobs = new Map<string, Job<EmbeddedEndpoint>>();
  private error: AppError | null = null;
  private closed = false;

  constructor(private readonly options: EmbeddedOptions) {
    this.catalogue = options.catalogue ?? CATALOGUE;
    this.fixed = options.env.SOULSCOPE_EMBEDDED_MODEL?.trim() || undefined;
    this.store = new ModelStore(options.env);
    this.preferences = new PreferenceStore(options.settings);
  }

  async state(locale: Locale): Promise<EmbeddedState> {
    // Read first: a job that ends while the files are looked at must not leave a state that is idle yet not ready.
    const activity = [...this.jobs.values()].at(-1)?.status ?? null;
    let { error } = this;
    const { chosen, fallback, custom } = await this.preferences.read();
    let current: EmbeddedModelInfo;
    try {
      current = await this.store.describe((await this.select()).spec);
    } catch (cause) {
      // A bad name in the environment must not break the page that explains it.
      const id = this.fixed ?? chosen ?? "";
      current = { id, name: id, role: "custom", bytes: null, ready: false, removable: false };
      error = toAppError(cause);
    }
    const specs = [...Object.values(this.catalogue), ...custom.map((id) => resolveModel(id, this.catalogue))];
    const models = await Promise.all(specs.map((spec) => this.store.describe(spec)));
    return {
      current,
      fixedByEnvironment: this.fixed !== undefined,
      models: models.some((model) => model.id === current.id) ? models : [...models, current],
      activity,
      fallbackReason: fallback && !this.fixed && !chosen ? inLocale(fallback, locale) : null,
      error: error?.toWire(locale) ?? null,
    };
  }

  async *start(id: string | undefined, signal: AbortSignal): AsyncGenerator<StatusEvent, EmbeddedEndpoint> {
    signal.throwIfAborted();
    const { spec, replaceable } = await this.select(id);
    return this.pool.take(spec.id) ?? (yield* (await this.begin(spec, replaceable)).follow(signal));
  }

  async running(id?: string): Promise<EmbeddedEndpoint | null> {
    return this.pool.peek((await this.select(id)).spec.id);
  }

  async use(id?: string): Promise<void> {
    if (id !== undefined) await this.choose(resolveModel(id, this.catalogue));
    this.error = null;
    const { spec, replaceable } = await this.select();
    if (!this.pool.take(spec.id)) await this.begin(spec, replaceable);
  }

  cancel(): void {
    for (const job of this.jobs.values()) job.cancel();
    this.jobs.clear();
  }

  async remove(id: string): Promise<void> {
    const spec = resolveModel(id, this.catalogue);
    const job = this.jobs.get(spec.id);
    job?.cancel();
    await job?.ended;
    await this.pool.stop(spec.id);
    await this.store.remove(spec);
    await this.preferences.update(({ chosen, custom }) => ({
      chosen: chosen === spec.id ? null : chosen,
      custom: custom.filter((other) => other !== spec.id),
    }));
    this.error = null;
  }

  async close(): Promise<void> {
    this.closed = true;
    const endings = [...this.jobs.values()].map((job) => job.ended);
    this.cancel();
    await Promise.all(endings);
    await this.pool.close();
  }

  /** Only a default that nobody named may be replaced by the tiny model. */
  private async select(id?: string): Promise<{ spec: ModelSpec; replaceable: boolean }> {
    const { chosen, fallback } = await this.preferences.read();
    const named = id || this.fixed || chosen;
    if (named) return { spec: resolveModel(named, this.catalogue), replaceable: false };
    return { spec: fallback ? this.catalogue.tiny : this.catalogue.default, replaceable: !fallback };
  }

  private async choose(spec: ModelSpec): Promise<void> {
    if (this.fixed) {
      if (spec.id !== (await this.select()).spec.id) throw fixedByEnvironment();
      return;
    }
    if ("path" in spec.source) await assertGguf(spec.source.path);
    await this.preferences.update(({ chosen, custom }) => {
      // Asking again for the default keeps the tiny model in reserve, so that a second refusal leaves a working chat.
      if (spec.role === "default") return { chosen: chosen && spec.id, fallback: null };
      return { chosen: spec.id, custom: spec.role === "custom" ? [...new Set([...custom, spec.id])] : custom };
    });
  }

  private async begin(spec: ModelSpec, replaceable: boolean): Promise<Job<EmbeddedEndpoint>> {
    const { ready, bytes } = await this.store.describe(spec);
    if (this.closed) throw modelStopped();
    const key = replaceable ? AUTOMATIC : spec.id;
    const shared = this.jobs.get(key);
    if (shared) return shared;

    this.error = null;
    const first: StatusEvent = ready
      ? { type: "status", phase: "load", model: spec.name }
      : { type: "status", phase: "download", model: spec.name, received: 0, total: bytes ?? 0 };
    const job: Job<EmbeddedEndpoint> = new Job(first, async (progress) => {
      try {
        return await (replaceable ? this.defaultOrTiny(progress) : this.prepare(spec, progress));
      } catch (cause) {
        const error = toAppError(cause);
        if (!progress.signal.aborted && error.code !== "download_cancelled") this.error = error;
        throw error;
      } finally {
        if (this.jobs.get(key) === job) this.jobs.delete(key);
      }
    });
    this.jobs.set(key, job);
    return job;
  }

  private async defaultOrTiny({ signal, report }: Progress): Promise<EmbeddedEndpoint> {
    const relay = async (spec: ModelSpec): Promise<EmbeddedEndpoint> => {
      signal.throwIfAborted();
      const job = await this.begin(spec, false);
      if (signal.aborted) job.cancel();
      for await (const status of job.follow(signal)) report(status);
      return job.result;
    };
    try {
      return await relay(this.catalogue.default);
    } catch (error) {
      if (!(error instanceof AppError && FALLBACK_CODES.includes(error.code))) throw error;
      this.error = null;
      await this.preferences.update(() => ({ fallback: error.text }));
      return relay(this.catalogue.tiny);
    }
  }

  private async prepare(spec: ModelSpec, progress: Progress): Promise<EmbeddedEndpoint> {
    const running = this.pool.take(spec.id);
    if (running) return running;
    const memory = Math.min(totalmem(), process.constrainedMemory() || Number.POSITIVE_INFINITY);
    if (memory < (spec.memoryBytes ?? 0)) throw memoryShort(spec.name, spec.memoryBytes);
    if (!(await this.store.describe(spec)).ready) await assertRuntime(this.options.workerPath);
    const file = await this.store.obtain(spec, progress);
    progress.report({ type: "status", phase: "load", model: spec.name });
    const child = await launchModel({
      workerPath: this.options.workerPath,
      file,
      model: await this.store.describe(spec),
      maxTokens: spec.maxTokens,
      signal: progress.signal,
    });
    this.pool.add(spec.id, child);
    return child.endpoint;
  }
}
