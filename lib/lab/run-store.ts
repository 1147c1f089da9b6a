import { randomUUID } from "node:crypto";
import type { ExpressionBuilder, Selectable } from "kysely";
import type { Database, Tables } from "@/lib/db/schema";
import { AppError, type WireError } from "@/lib/errors";
import { trialsIn } from "./estimate";
import type { RunPlan, RunStatus, RunSummary, Trial } from "./run-types";

/** How long a process may go without a word before another takes its run over. */
export const LEASE_MS = 8000;

export function trialKey({
  variant,
  question,
  sample,
  round = 0,
  status,
}: Pick<Trial, "variant" | "question" | "sample" | "round" | "status">): string {
  return [variant, question, sample, round, status === "chatter" ? "c" : "r"].join(".");
}

/** Runs and their replies. A run is worked on by the one process that holds its lease. */
export class RunStore {
  constructor(private readonly db: Database) {}

  async create(actor: string, plan: RunPlan, holder: string): Promise<string> {
    const [id, now] = [randomUUID(), Date.now()];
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
    await this.db.insertInto("runs").values(row).execute();
    return id;
  }

  /** Newest first. */
  async list(actor: string): Promise<RunSummary[]> {
    return (await this.rows().where("actor", "=", actor).orderBy("created_at", "desc").limit(200).execute()).map(
      toSummary,
    );
  }

  async get(id: string): Promise<RunSummary> {
    const row = await this.rows().where("id", "=", id).executeTakeFirst();
    if (row) return toSummary(row);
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

  async trials(run: string): Promise<Trial[]> {
    const rows = await this.db.selectFrom("trials").select("trial").where("run", "=", run).execute();
    const trials: Trial[] = rows.map(({ trial }) => JSON.parse(trial));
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

  async remove(id: string): Promise<void> {
    await this.db.deleteFrom("runs").where("id", "=", id).execute();
  }

  private held(id: string, holder: string) {
    return this.db
      .updateTable("runs")
      .where("id", "=", id)
      .where("holder", "=", holder)
      .where("status", "=", "running");
  }

  private rows() {
    return this.db
      .selectFrom("runs")
      .selectAll()
      .select((query) =>
        query
          .selectFrom("trials")
          .select(({ fn }) => fn.countAll<number>().as("count"))
          .whereRef("trials.run", "=", "runs.id")
          .as("done"),
      );
  }
}

function toSummary(row: Selectable<Tables["runs"]> & { done: number | null }): RunSummary {
  const plan: RunPlan = JSON.parse(row.plan);
  return {
    id: row.id,
    createdAt: row.created_at,
    status: row.status as RunStatus,
    error: row.error ? JSON.parse(row.error) : undefined,
    plan,
    progress: { done: Number(row.done), total: trialsIn(plan) },
  };
}
