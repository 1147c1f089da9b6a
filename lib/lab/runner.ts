import { randomUUID } from "node:crypto";
import { OWNER } from "@/lib/actor";
import type { Services } from "@/lib/agent/input";
import { AppError, messageOf, toAppError } from "@/lib/errors";
import type { Locale } from "@/lib/text/locale";
import { playRun, type Stage } from "./play";
import { computeResults } from "./results";
import { LEASE_MS, RunStore } from "./run-store";
import type { RunDetail, RunPlan, Variant } from "./run-types";

const HEARTBEAT_MS = LEASE_MS / 4;

const logFault = (error: unknown): void => console.error(`The Lab could not reach its database: ${messageOf(error)}`);

/** The embedded model is known only once it runs: a refused download brings another in its place. */
async function withModelsReady(
  { models }: Services,
  plan: RunPlan,
  begun: boolean,
  signal: AbortSignal,
  watch: Stage["watch"],
): Promise<RunPlan> {
  const variants: Variant[] = [];
  for (const variant of plan.variants) {
    const connecting = models.connect(variant.model, signal, { patient: true });
    let step = await connecting.next();
    for (; !step.done; step = await connecting.next()) watch?.(step.value);
    const modelName = step.value.summary.model;
    if (begun && modelName !== variant.modelName) {
      throw new AppError("model_changed", 409, [
        `This run began on ${variant.modelName}, and the model is now ${modelName}. Choose the first again in Settings, then resume.`,
        `这次运行开始时用的是 ${variant.modelName}，现在的模型是 ${modelName}。请在设置中换回去，再继续运行。`,
      ]);
    }
    variants.push({ ...variant, modelName });
  }
  return { ...plan, variants };
}

/** Works on runs in the background. Each finished call is stored, so that any process can take a run up again. */
export class Runner {
  readonly store: RunStore;
  private readonly holder = randomUUID();
  private readonly active = new Map<string, { stop: AbortController; ended: Promise<void> }>();
  private patrol: NodeJS.Timeout | undefined;

  constructor(private readonly services: Services) {
    this.store = new RunStore(services.db);
  }

  async start(plan: RunPlan, locale: Locale, watch?: Stage["watch"]): Promise<string> {
    const id = await this.store.create(OWNER.id, plan, this.holder);
    this.launch(id, locale, watch);
    return id;
  }

  /** Goes on with a run that was cancelled or failed, and asks again what gave errors. */
  async resume(id: string, locale: Locale): Promise<void> {
    await this.store.get(id);
    if (await this.store.reopen(id, this.holder)) this.launch(id, locale);
  }

  async cancel(id: string): Promise<void> {
    await this.store.cancel(id);
    this.active.get(id)?.stop.abort();
    await this.ended(id);
  }

  async ended(id: string): Promise<void> {
    await this.active.get(id)?.ended;
  }

  async detail(id: string): Promise<RunDetail> {
    const run = await this.store.get(id);
    return { ...run, results: computeResults(run.plan, await this.store.trials(id)) };
  }

  /** From now on, takes up the runs that a stopped or killed process left. */
  adoptAbandoned(): void {
    const adopt = async (): Promise<void> => {
      for (const id of await this.store.claimAbandoned(this.holder)) if (!this.active.has(id)) this.launch(id, "en");
    };
    adopt().catch(logFault);
    this.patrol = setInterval(() => adopt().catch(logFault), HEARTBEAT_MS).unref();
  }

  /** Leaves unfinished runs for the next start. */
  async close(): Promise<void> {
    clearInterval(this.patrol);
    for (const [id, { stop, ended }] of [...this.active]) {
      stop.abort();
      await ended;
      await this.store.hold(id, this.holder, 0);
    }
  }

  private launch(id: string, locale: Locale, watch?: Stage["watch"]): void {
    const { store, holder, services } = this;
    const stop = new AbortController();
    // A run that was cancelled a moment ago, perhaps on another server, may still have its worker here.
    const previous = this.active.get(id);
    previous?.stop.abort();
    const renew = async (): Promise<void> => {
      if (!(await store.hold(id, holder, Date.now() + LEASE_MS))) stop.abort();
    };
    const heartbeat = setInterval(() => renew().catch(logFault), HEARTBEAT_MS);
    const work = async (): Promise<void> => {
      try {
        await previous?.ended;
        const [{ plan: intended }, finished] = await Promise.all([store.get(id), store.trials(id)]);
        const plan = await withModelsReady(services, intended, finished.length > 0, stop.signal, watch);
        await store.savePlan(id, plan);
        await playRun({
          services,
          plan,
          finished,
          watch,
          signal: stop.signal,
          save: (trial) => store.saveTrial(id, trial),
        });
        await store.finish(id, holder, "done");
      } catch (error) {
        if (!stop.signal.aborted) await store.finish(id, holder, "failed", toAppError(error).toWire(locale));
      } finally {
        clearInterval(heartbeat);
        if (this.active.get(id)?.stop === stop) this.active.delete(id);
      }
    };
    this.active.set(id, { stop, ended: work().catch(logFault) });
  }
}
