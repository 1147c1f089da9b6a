import { randomUUID } from "node:crypto";
import type { Database } from "@/lib/db/schema";
import type { StatusEvent } from "@/lib/model/status";
import { getClass } from "./classes";
import { type Queue, requireFewWaiting } from "./fair-queue";

/** A server looks at the line every `pollMs` while it has calls in it, and a dead one's places lapse after `leaseMs`. */
export const SHARED_QUEUE = { pollMs: 150, leaseMs: 10_000 };

/** The stored line lists these in the order in which they are served. */
interface Place {
  id: string;
  server: string;
  student: string;
  /** The pass over the class in which it is served. A student's second call waits for everyone's first. */
  lap: number;
  isServed: boolean;
  heldUntil: number;
}

interface Ticket {
  student: string;
  /** 0 once it is served, and undefined until it is in the stored line. */
  position?: number;
  fault?: unknown;
  wake(): void;
}

/** Makes the line say what this server holds, so a pass that is lost or repeated does no harm. */
function advance(stored: Place[], server: string, own: ReadonlyMap<string, Ticket>, size: number): Place[] {
  const now = Date.now();
  const heldUntil = now + SHARED_QUEUE.leaseMs;
  const currentLap = Math.max(0, ...stored.flatMap(({ isServed, lap }) => (isServed ? lap : [])));
  const line = stored.filter((place) => (place.server === server ? own.has(place.id) : place.heldUntil > now));
  const listed = new Set(line.map(({ id }) => id));
  for (const [id, { student, position }] of own) {
    if (listed.has(id)) continue;
    const lap = Math.max(currentLap, ...line.flatMap((place) => (place.student === student ? place.lap + 1 : [])));
    const at = line.findLastIndex((place) => place.lap <= lap) + 1;
    line.splice(at, 0, { id, server, student, lap, isServed: position === 0, heldUntil });
  }
  let free = size - line.filter(({ isServed }) => isServed).length;
  for (const place of line) {
    place.isServed ||= free-- > 0;
    if (place.server === server) place.heldUntil = heldUntil;
  }
  return line;
}

/** One class's calls on all the servers of a school. It serves in the order that `FairQueue` does. */
export class SharedQueue implements Queue {
  private readonly server = randomUUID();
  private readonly own = new Map<string, Ticket>();
  private size = 1;
  private isPassing = false;
  private isStale = false;
  private polling?: NodeJS.Timeout;

  constructor(
    private readonly db: Database,
    private readonly classId: string,
  ) {}

  async *serve<Event>(
    student: string,
    size: number,
    signal: AbortSignal,
    work: () => AsyncGenerator<Event, void>,
  ): AsyncGenerator<Event | StatusEvent, void> {
    const others = [...this.own.values()].filter((other) => other.student === student);
    // Those that the line has yet to hear of may be served at once.
    const unheard = others.filter(({ position }) => position === undefined).length;
    requireFewWaiting(others.filter(({ position }) => position).length + Math.max(0, unheard - size));
    const id = randomUUID();
    const ticket: Ticket = { student, wake: () => undefined };
    const wake = (): void => ticket.wake();
    this.own.set(id, ticket);
    this.size = size;
    signal.addEventListener("abort", wake);
    try {
      void this.pass();
      for (let told: number | undefined; ticket.position !== 0; ) {
        signal.throwIfAborted();
        if (ticket.fault) throw ticket.fault;
        if (ticket.position !== undefined && ticket.position !== told) {
          told = ticket.position;
          yield { type: "status", phase: "queue", position: told };
        } else {
          await new Promise<void>((resolve) => {
            ticket.wake = resolve;
          });
        }
      }
      yield* work();
    } finally {
      signal.removeEventListener("abort", wake);
      this.own.delete(id);
      void this.pass();
    }
  }

  /** One at a time, so that all who arrive meanwhile share the next. A fault ends the calls that wait, and no others. */
  private async pass(): Promise<void> {
    this.isStale = true;
    if (this.isPassing) return;
    this.isPassing = true;
    clearTimeout(this.polling);
    while (this.isStale) {
      this.isStale = false;
      try {
        let position = 0;
        for (const { id, isServed } of await this.rewrite()) {
          if (!isServed) position++;
          const ticket = this.own.get(id);
          if (ticket) ticket.position = isServed ? 0 : position;
        }
      } catch (fault) {
        for (const ticket of this.own.values()) ticket.fault = fault;
      }
      for (const ticket of this.own.values()) ticket.wake();
    }
    this.isPassing = false;
    if (this.own.size > 0) this.polling = setTimeout(() => this.pass(), SHARED_QUEUE.pollMs).unref();
  }

  private async rewrite(): Promise<Place[]> {
    const { db, classId } = this;
    await getClass(db, classId);
    return db.transaction().execute(async (transaction) => {
      // The write makes other servers wait.
      const { places } = await transaction
        .insertInto("queues")
        .values({ class: classId, places: "[]" })
        .onConflict((conflict) => conflict.column("class").doUpdateSet({ class: classId }))
        .returning("places")
        .executeTakeFirstOrThrow();
      const line = advance(JSON.parse(places), this.server, this.own, this.size);
      await transaction
        .updateTable("queues")
        .set({ places: JSON.stringify(line) })
        .where("class", "=", classId)
        .execute();
      return line;
    });
  }
}
