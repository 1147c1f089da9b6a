import { randomUUID } from "node:crypto";
import { OWNER } from "@/lib/actor";
import type { Services } from "@/lib/agent/input";
import { messageOf, toAppError, type WireError } from "@/lib/errors";
import type { Locale } from "@/lib/text/locale";
import { withModelsReady } from "./caller";
import { playRun, type Stage } from "./play";
import { computeResults } from "./results";
import { playRules } from "./rules/play";
import { type RunFilter, RunList } from "./run-list";
import { LEASE_MS, RunStore } from "./run-store";
import {
  isRulePlan,
  type RunDetail,
  type RunPage,
  type RunPlan,
  type RunState,
  type RunSummary,
  type Trial,
} from "./run-types";
import { clearScratchOf, clearSharedFiles } from "./scratch";

const HEARTBEAT_MS = LEASE_MS / 4;

const logFault = (error: unknown): void => console.error(`The Lab could not reach its database: ${messageOf(error)}`);

/** Works on runs in the background. Each finished call is stored, so that any process can take a run up again. */
export class Runner {
  readonly store: RunStore;
  private readonly holder = randomUUID();
  private readonly active = new Map<string, { stop: AbortController; ended: Promise<void> }>();
  private readonly list: RunList;
  /** Why runs stopped, where even that could not be stored, as on a full disk. */
  private readonly unsaved = new Map<string, WireError>();
  /** Why abandoned runs cannot be taken up now. */
  private patrolFault: WireError | undefined;
  private patrol: NodeJS.Timeout | undefined;

  constructor(private readonly services: Services) {
    this.store = new RunStore(services.db);
    this.list = new RunList(services, this.store);
  }

  /** With the `id` of a run that exists, it starts nothing. */
  async start(plan: RunPlan, locale: Locale, options: { id?: string; watch?: Stage["watch"] } = {}): Promise<string> {
    const { id = randomUUID(), watch } = options;
    if (await this.store.create(id, OWNER.id, plan, this.holder)) this.launch(id, locale, watch);
    return id;
  }

  /** Goes on with a run that was cancelled or failed, and asks again what gave errors. */
  async resume(id: string, locale: Locale): Promise<void> {
    await this.store.get(id);
    await this.saveFaults();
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

  async remove(id: string): Promise<void> {
    await this.cancel(id);
    if (await this.store.remove(id)) await clearScratchOf(this.services, id);
  }

  async summary(id: string): Promise<RunSummary> {
    return this.asItStands(await this.store.get(id));
  }

  async detail(id: string): Promise<RunDetail> {
    return (await this.withTrials(id)).run;
  }

  async withTrials(id: string): Promise<{ run: RunDetail; trials: Trial[] }> {
    const [run, trials] = [await this.summary(id), await this.store.trials(id)];
    return { run: { ...run, results: await computeResults(run.plan, trials) }, trials };
  }

  async page(actor: string, filter: RunFilter): Promise<RunPage> {
    const { runs, next } = await this.list.page(actor, filter);
    return { runs: runs.map((run) => this.asItStands(run)), next };
  }

  /** Every run with its whole plan, newest first. */
  async *summaries(actor: string): AsyncGenerator<RunSummary, void> {
    for await (const { id } of this.list.states(actor)) {
      const run = await this.store.find(id);
      if (run) yield this.asItStands(run);
    }
  }

  /** From now on, takes up the runs that a stopped or killed process left. */
  adoptAbandoned(): void {
    const adopt = async (): Promise<void> => {
      try {
        await this.saveFaults();
        for (const id of await this.store.claimAbandoned(this.holder)) if (!this.active.has(id)) this.launch(id, "en");
        this.patrolFault = undefined;
      } catch (error) {
        if (!this.patrolFault) logFault(error);
        this.patrolFault = toAppError(error).toWire("en");
      }
    };
    void adopt();
    this.patrol = setInterval(adopt, HEARTBEAT_MS).unref();
    clearSharedFiles(this.services).catch((error) => console.error(`The Lab kept its old files: ${messageOf(error)}`));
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

  /** A run that nothing can work on is not running, whatever its row says. */
  private asItStands<Run extends RunState>(run: Run): Run {
    const error = this.unsaved.get(run.id) ?? (run.interrupted && this.patrolFault);
    return error && run.status === "running" ? { ...run, status: "failed", interrupted: undefined, error } : run;
  }

  private async saveFaults(): Promise<void> {
    for (const [id, error] of this.unsaved) {
      await this.store.finish(id, this.holder, "failed", error);
      this.unsaved.delete(id);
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
        const plan = await withModelsReady(services, intended, {
          begun: finished.length > 0,
          signal: stop.signal,
          watch,
        });
        await store.savePlan(id, plan);
        const stage = {
          id,
          services,
          finished,
          watch,
          signal: stop.signal,
          save: (trial: Trial) => store.saveTrial(id, trial),
          savePlan: (grown: RunPlan = plan) => store.savePlan(id, grown),
        };
        await (isRulePlan(plan) ? playRules({ ...stage, plan }) : playRun({ ...stage, plan }));
        await store.finish(id, holder, "done");
      } catch (error) {
        if (stop.signal.aborted) return;
        this.unsaved.set(id, toAppError(error).toWire(locale));
        await this.saveFaults();
      } finally {
        clearInterval(heartbeat);
        if (this.active.get(id)?.stop === stop) this.active.delete(id);
      }
    };
    this.active.set(id, { stop, ended: work().catch(logFault) });
  }
}
