import type { Services } from "@/lib/agent/input";
import { publishedName } from "@/lib/persona/reference";
import { foldName } from "@/lib/workspace/files";
import { Lineage, ownIdOf } from "./lineage";
import { type Heading, headingOf, scoreOf } from "./listing";
import { pacer } from "./pace";
import { type RunStore, toState } from "./run-store";
import type { RunListing, RunPage, RunPlan, RunState } from "./run-types";

const ROWS_AT_ONCE = 200;

export interface RunFilter extends Partial<Pick<RunListing, "experiment" | "persona" | "status">> {
  limit: number;
  after?: string;
}

/** `stamp` changes when a run is taken up again, by any process. */
interface Row {
  state: RunState;
  stamp: string;
}

interface Known extends Pick<RunListing, "error" | "progress"> {
  stamp: string;
  heading: Heading;
  /** Absent until it is asked for, since a filter passes over most runs. */
  scored?: Pick<RunListing, "score">;
}

const cursorOf = ({ createdAt, id }: RunState): string => `${createdAt}:${id}`;

/** Lists runs without their plans, each of which can hold a long persona many times. */
export class RunList {
  /** Of runs that have stopped. */
  private readonly known = new Map<string, Known>();

  constructor(
    private readonly services: Services,
    private readonly store: RunStore,
  ) {}

  /** Newest first. */
  async *states(actor: string): AsyncGenerator<RunState, void> {
    for await (const { state } of this.rows(actor)) yield state;
  }

  async page(actor: string, { limit, after, ...filter }: RunFilter): Promise<RunPage> {
    const runs: RunListing[] = [];
    const lineage = new Lineage(this.services);
    for await (const row of this.rows(actor, after)) {
      const last = runs[limit - 1];
      if (last) return { runs, next: cursorOf(last) };
      const run = await this.describe(row, filter, lineage);
      if (run) runs.push(run);
    }
    return { runs, next: null };
  }

  /** It reads an index alone. */
  private async *rows(actor: string, start?: string): AsyncGenerator<Row, void> {
    const pause = pacer();
    for (let after = start; ; ) {
      let query = this.services.db
        .selectFrom("runs")
        .select(["id", "created_at", "status", "held_until"])
        .where("actor", "=", actor);
      if (after) {
        const [time, id] = [Number.parseFloat(after) || 0, after.slice(after.indexOf(":") + 1)];
        query = query.where("created_at", "<=", time).where((run) => run("created_at", "<", time).or("id", "<", id));
      }
      const rows = await query.orderBy("created_at", "desc").orderBy("id", "desc").limit(ROWS_AT_ONCE).execute();
      for (const row of rows) {
        const state = toState(row);
        yield { state, stamp: `${row.status} ${row.held_until}` };
        after = cursorOf(state);
        await pause();
      }
      if (rows.length < ROWS_AT_ONCE) return;
    }
  }

  /** With the plan, if that had to be read. */
  private async read({ state: { id, status }, stamp }: Row): Promise<[Known?, RunPlan?]> {
    const kept = this.known.get(id);
    if (kept?.stamp === stamp) return [kept];
    const run = await this.store.find(id);
    if (!run) return [];
    const progress = status === "running" ? run.progress : undefined;
    const known = { stamp, heading: headingOf(run.plan), error: run.error, progress };
    if (status !== "running") this.known.set(id, known);
    return [known, run.plan];
  }

  private async describe(
    row: Row,
    filter: Omit<RunFilter, "limit">,
    lineage: Lineage,
  ): Promise<RunListing | undefined> {
    const { id, status, createdAt } = row.state;
    if (filter.status && filter.status !== status) return undefined;
    const [known, read] = await this.read(row);
    if (!known || (filter.experiment && filter.experiment !== known.heading.experiment)) return undefined;
    const { persona, ...heading } = known.heading;
    const own = persona && lineage.keyOf(ownIdOf(persona), createdAt);
    // Runs of a release are listed apart, so that none passes for the file's last check.
    const key = own && foldName(persona.origin === "published" ? publishedName(own) : own);
    if (filter.persona && foldName(filter.persona) !== key) return undefined;
    if (status === "done" && !known.scored) {
      const plan = read ?? (await this.store.find(id))?.plan;
      known.scored = { score: plan && (await scoreOf(plan, (variant) => this.store.trials(id, variant))) };
    }
    return {
      ...row.state,
      ...heading,
      ...known.scored,
      error: known.error,
      progress: known.progress,
      persona: persona?.id ?? null,
      subject: persona ? await lineage.subject(persona, createdAt) : undefined,
    };
  }
}
