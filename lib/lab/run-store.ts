import type { ExpressionBuilder, Selectable } from "kysely";
import type { Database, Tables } from "@/lib/db/schema";
import { AppError, type WireError } from "@/lib/errors";
import { trialsIn } from "./estimate";
import { pacer } from "./pace";
import { countCalls } from "./rules/answers";
import { isRulePlan, type RunPlan, type RunState, type RunStatus, type RunSummary, type Trial } from "./run-types";
import { trialKey, upgradeTrial } from "./trial";

type Row = Selectable<Tables["runs"]>;

/** How long a process may go without a word before another takes its run over. */
export const LEASE_MS = 8000;

const TRIALS_AT_ONCE = 250;

export function toState(row: Pick<Row, "id" | "created_at" | "status" | "held_until">): RunState {
  const isInterrupted = row.status === "running" && row.held_until < Date.now();
  return {
    id: row.id,
    createdAt: row.created_at,
    status: row.status as RunStatus,
    interrupted: isInterrupted || undefined,
  };
}

/** Runs and their replies. A run is worked on by the one process that holds its lease. */
export class RunStore {
  constructor(private readonly db: Database) {}

  /** False if there is a run with this id already. */
  async create(id: string, actor: string, plan: RunPlan, holder: string): Promise<boolean> {
    const now = Date.now();
    const row = {
      id,
      actor,
      plan: JSON.stringify(plan),
      status: "running",
      error: null,
      created_at: now,
      holder,
      held_until: now + LEASE_MS,
    };
    const insert = this.db
      .insertInto("runs")
      .values(row)
      .onConflict((conflict) => conflict.doNothing());
    return (await insert.returning("id").execute()).length > 0;
  }

  async find(id: string): Promise<RunSummary | undefined> {
    const row = await this.db.selectFrom("runs").selectAll().where("id", "=", id).executeTakeFirst();
    if (!row) return undefined;
    const plan: RunPlan = JSON.parse(row.plan);
    const progress = isRulePlan(plan)
      ? await this.callsOf(row, plan.estimate.calls)
      : { done: await this.countTrials(id), total: trialsIn(plan) };
    return { ...toState(row), error: row.error ? JSON.parse(row.error) : undefined, plan, progress };
  }

  async get(id: string): Promise<RunSummary> {
    const run = await this.find(id);
    if (run) return run;
    throw new AppError("not_found", 404, [
      "There is no such run. It may have been deleted.",
      "没有这次运行，它可能已被删除。",
    ]);
  }

  async savePlan(id: string, plan: RunPlan): Promise<void> {
    await this.db
      .updateTable("runs")
      .set({ plan: JSON.stringify(plan) })
      .where("id", "=", id)
      .execute();
  }

  /** Those of one variant, or all. They are read a few at a time, since a run can have 20,000. */
  async trials(run: string, variant?: number): Promise<Trial[]> {
    const all = this.db.selectFrom("trials").select(["key", "trial"]).where("run", "=", run);
    const wanted = variant === undefined ? all : all.where("key", "like", `${variant}.%`);
    const [trials, pause]: [Trial[], () => Promise<void>] = [[], pacer()];
    for (let after: string | undefined = ""; after !== undefined; await pause()) {
      const rows: { key: string; trial: string }[] = await wanted
        .where("key", ">", after)
        .orderBy("key")
        .limit(TRIALS_AT_ONCE)
        .execute();
      for (const { trial } of rows) trials.push(upgradeTrial(JSON.parse(trial)));
      after = rows[TRIALS_AT_ONCE - 1]?.key;
    }
    return trials.sort(
      (a, b) =>
        a.variant - b.variant || a.question - b.question || a.sample - b.sample || (a.round ?? 0) - (b.round ?? 0),
    );
  }

  async saveTrial(run: string, record: Trial): Promise<void> {
    const trial = JSON.stringify(record);
    await this.db
      .insertInto("trials")
      .values({ run, key: trialKey(record), trial })
      .onConflict((conflict) => conflict.columns(["run", "key"]).doUpdateSet({ trial }))
      .execute();
  }

  /** Takes every unfinished run that nobody holds. */
  async claimAbandoned(holder: string): Promise<string[]> {
    const now = Date.now();
    const isAbandoned = (run: ExpressionBuilder<Tables, "runs">) =>
      run("status", "=", "running").and("held_until", "<", now);
    // Asked first, so that an idle server takes no write lock.
    if (!(await this.db.selectFrom("runs").select("id").where(isAbandoned).limit(1).executeTakeFirst())) return [];
    const claim = this.db.updateTable("runs").set({ holder, held_until: now + LEASE_MS });
    return (await claim.where(isAbandoned).returning("id").execute()).map(({ id }) => id);
  }

  /** False once the run was cancelled, deleted or taken over. A time of 0 lets go of it. */
  async hold(id: string, holder: string, until: number): Promise<boolean> {
    return (await this.held(id, holder).set({ held_until: until }).returning("id").execute()).length > 0;
  }

  async finish(id: string, holder: string, status: RunStatus, error?: WireError): Promise<void> {
    await this.held(id, holder)
      .set({ status, error: error ? JSON.stringify(error) : null })
      .execute();
  }

  async cancel(id: string): Promise<void> {
    await this.db
      .updateTable("runs")
      .set({ status: "cancelled" })
      .where("id", "=", id)
      .where("status", "=", "running")
      .execute();
  }

  /** False if it is running already. */
  async reopen(id: string, holder: string): Promise<boolean> {
    const reopening = this.db
      .updateTable("runs")
      .set({ status: "running", error: null, holder, held_until: Date.now() + LEASE_MS });
    return (await reopening.where("id", "=", id).where("status", "!=", "running").returning("id").execute()).length > 0;
  }

  /** False if there was none. */
  async remove(id: string): Promise<boolean> {
    return (await this.db.deleteFrom("runs").where("id", "=", id).returning("id").execute()).length > 0;
  }

  /** A run by rule often needs fewer calls than it may make. */
  private async callsOf({ id, status }: Row, most: number): Promise<RunSummary["progress"]> {
    const done = await countCalls(this.db, id);
    return { done, total: status === "done" ? done : Math.max(done, most) };
  }

  private async countTrials(run: string): Promise<number> {
    const counting = this.db.selectFrom("trials").select(({ fn }) => fn.countAll<number>().as("count"));
    return Number((await counting.where("run", "=", run).executeTakeFirst())?.count ?? 0);
  }

  private held(id: string, holder: string) {
    return this.db
      .updateTable("runs")
      .where("id", "=", id)
      .where("holder", "=", holder)
      .where("status", "=", "running");
  }
}
