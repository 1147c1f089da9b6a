import { AppError } from "@/lib/errors";
import type { StatusEvent } from "@/lib/model/status";

const MAX_WAITING_EACH = 8;
const TELL_EVERY_MS = 500;

interface Ticket {
  student: string;
  /** The pass over the class in which it is served. A student's second call waits for everyone's first. */
  lap: number;
  admit(): void;
}

export type Queue = Pick<FairQueue, "serve">;

export function requireFewWaiting(waiting: number): void {
  if (waiting < MAX_WAITING_EACH) return;
  throw new AppError("too_fast", 429, [
    "You have too many questions waiting. Let them finish first.",
    "你排队中的问题太多了，请等它们完成。",
  ]);
}

/** One class's calls on this server. The teacher's calls never enter it, and so go first. */
export class FairQueue {
  private waiting: Ticket[] = [];
  private readonly serving = new Set<Ticket>();
  private size = 1;
  private lap = 0;

  /** Yields the place in line while it waits, then runs `work`. */
  async *serve<Event>(
    student: string,
    size: number,
    signal: AbortSignal,
    work: () => AsyncGenerator<Event, void>,
  ): AsyncGenerator<Event | StatusEvent, void> {
    requireFewWaiting(this.waiting.filter((other) => other.student === student).length);
    const own = [...this.serving, ...this.waiting].filter((other) => other.student === student);
    const ticket: Ticket = {
      student,
      lap: Math.max(this.lap, ...own.map(({ lap }) => lap + 1)),
      admit: () => undefined,
    };
    this.waiting.splice(this.waiting.findLastIndex(({ lap }) => lap <= ticket.lap) + 1, 0, ticket);
    this.size = size;
    const wake = (): void => ticket.admit();
    signal.addEventListener("abort", wake);
    try {
      this.advance();
      for (let told = 0; !this.serving.has(ticket); ) {
        signal.throwIfAborted();
        const position = this.waiting.indexOf(ticket) + 1;
        if (position !== told) {
          told = position;
          yield { type: "status", phase: "queue", position };
          continue;
        }
        await new Promise<void>((resolve) => {
          ticket.admit = resolve;
          setTimeout(resolve, TELL_EVERY_MS);
        });
      }
      yield* work();
    } finally {
      signal.removeEventListener("abort", wake);
      this.waiting = this.waiting.filter((other) => other !== ticket);
      this.serving.delete(ticket);
      this.advance();
    }
  }

  private advance(): void {
    for (const ticket of this.waiting.splice(0, Math.max(0, this.size - this.serving.size))) {
      this.serving.add(ticket);
      this.lap = ticket.lap;
      ticket.admit();
    }
  }
}
