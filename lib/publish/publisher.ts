import type { Services } from "@/lib/agent/input";
import { FairQueue } from "@/lib/classroom/fair-queue";
import type { Bus } from "@/lib/db/bus";
import { AppError } from "@/lib/errors";
import { type Erasable, eraseExpired } from "./erasing";
import { findPublication, isLive, notPublished } from "./publications";
import { Reservations } from "./reservations";

const SWEEP_MS = 10 * 60_000;
/** Turns of one publication that wait or run on this server. */
const MAX_UNDER_WAY = 500;
const TOPIC = "publications";

/** What publications share on one server. All that must outlive it is in SQL. */
export class Publisher implements Erasable {
  /** Visitors who are being answered. A second message would be answered without the first in its history. */
  readonly answering = new Set<string>();
  /** Models that have been seen to think without an opening mark. */
  readonly unmarkedThinkers = new Set<string>();
  private readonly queues = new Map<string, FairQueue>();
  private readonly reservations = new Map<string, Reservations>();
  private readonly underWay = new Map<string, Set<AbortController>>();
  private readonly closing = new AbortController();
  private sweeping: NodeJS.Timeout | undefined;

  constructor(
    readonly services: Services,
    readonly bus: Bus,
    readonly forgetReadings: Erasable["forgetReadings"],
  ) {}

  get db(): Services["db"] {
    return this.services.db;
  }

  get dataDir(): string {
    return this.services.dataDir;
  }

  /** For a process that serves. What an outage keeps from one sweep is left for the next. */
  start(): void {
    const sweep = (): Promise<void> => eraseExpired(this).catch(() => undefined);
    this.sweeping = setInterval(sweep, SWEEP_MS).unref();
    void sweep();
    void (async () => {
      for await (const _ of this.bus.listen([TOPIC], this.closing.signal))
        await this.cutOffline().catch(() => undefined);
    })();
  }

  close(): void {
    clearInterval(this.sweeping);
    this.closing.abort();
  }

  queueOf(publication: string): FairQueue {
    const queue = this.queues.get(publication) ?? new FairQueue();
    this.queues.set(publication, queue);
    return queue;
  }

  reservationsOf(publication: string): Reservations {
    const held = this.reservations.get(publication) ?? new Reservations(this.db, publication);
    this.reservations.set(publication, held);
    return held;
  }

  /** Its signal is aborted once the publication goes off the air. Call `leave` at the turn's end. */
  enter(publication: string): { signal: AbortSignal; leave(): void } {
    const turns = this.underWay.get(publication) ?? new Set();
    if (turns.size >= MAX_UNDER_WAY) {
      throw new AppError("too_busy", 429, [
        "Too many people are waiting just now. Try again in a minute.",
        "现在排队的人太多了。请过一分钟再试。",
      ]);
    }
    const turn = new AbortController();
    this.underWay.set(publication, turns.add(turn));
    return { signal: turn.signal, leave: () => void turns.delete(turn) };
  }

  /** Ends the replies of whatever is no longer published, here at once and on other servers as they hear of it. */
  async changed(): Promise<void> {
    this.bus.publish(TOPIC);
    await this.cutOffline();
  }

  private async cutOffline(): Promise<void> {
    for (const [id, turns] of this.underWay) {
      if (turns.size === 0 || isLive(await findPublication(this.db, id))) continue;
      for (const turn of turns) turn.abort(notPublished());
    }
  }
}
