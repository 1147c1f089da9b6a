import type { Database } from "@/lib/db/schema";
import { pacer } from "./pace";
import { type RunStore, toState } from "./run-store";
import type { RunListing, RunPage, RunState } from "./run-types";

const ROWS_AT_ONCE = 200;

type Heading = Pick<RunListing, "experiment" | "suite" | "modelName" | "persona">;

export interface RunFilter extends Partial<Pick<RunListing, "experiment" | "persona" | "status">> {
  limit: number;
  after?: string;
}

const cursorOf = ({ createdAt, id }: RunState): string => `${createdAt}:${id}`;

/** Lists runs without their plans, each of which can hold a long persona many times. */
export class RunList {
  /** Of finished runs, whose plans no longer change. */
  private readonly headings = new Map<string, Heading>();

  constructor(
    private readonly db: Database,
    private readonly store: RunStore,
  ) {}

  /** Newest first. It reads an index alone. */
  async *states(actor: string, start?: string): AsyncGenerator<RunState, void> {
    const pause = pacer();
    for (let after = start; ; ) {
      let query = this.db
        .selectFrom("runs")
        .select(["id", "created_at", "status", "held_until"])
        .where("actor", "=", actor);
      if (after) {
        const [time, id] = [Number.parseFloat(after) || 0, after.slice(after.indexOf(":") + 1)];
        query = query.where("created_at", "<=", time).where((run) => run("created_at", "<", time).or("id", "<", id));
      }
      const rows = await query.orderBy("created_at", "desc").orderBy("id", "desc").limit(ROWS_AT_ONCE).execute();
      for (const state of rows.map(toState)) {
        yield state;
        after = cursorOf(state);
        await pause();
      }
      if (rows.length < ROWS_AT_ONCE) return;
    }
  }

  async page(actor: string, { limit, after, ...filter }: RunFilter): Promise<RunPage> {
    const runs: RunListing[] = [];
    const keys = ["experiment", "persona", "status"] as const;
    for await (const state of this.states(actor, after)) {
      const last = runs[limit - 1];
      if (last) return { runs, next: cursorOf(last) };
      const run = await this.describe(state);
      if (run && keys.every((key) => filter[key] === undefined || filter[key] === run[key])) runs.push(run);
    }
    return { runs, next: null };
  }

  private async describe(state: RunState): Promise<RunListing | undefined> {
    const known = state.status === "done" && this.headings.get(state.id);
    if (known) return { ...state, ...known };
    const found = await this.store.find(state.id);
    if (!found) return undefined;
    const { plan, progress, ...run } = found;
    const { persona, modelName = "" } = plan.variants.findLast((variant) => variant.persona) ?? plan.variants[0] ?? {};
    const heading = { experiment: plan.experiment, suite: plan.suite.name, modelName, persona: persona?.id ?? null };
    if (run.status === "done") this.headings.set(run.id, heading);
    return { ...run, ...heading, progress: run.status === "running" ? progress : undefined };
  }
}
