import { covers, type Whose } from "../prompt-cache";
import { type Capacity, canHold, type Shape, shapeFor } from "./capacity";
import { Queue } from "./queue";
import type { Slot, Slots } from "./slots";
import { MAX_STRIDE, type Task } from "./task";

/** A prompt is read in pieces of about this long, between which replies go on and a caller can leave. */
const PIECE_MS = 700;
const MIN_PIECE = 32;
export const MAX_PIECE = 480;
/** Room for a reply of usual length, so that it seldom has to pause for a larger context. */
const REPLY_ROOM = 256;
const REST_AFTER_MS = 60_000;
/** A resting chat is saved again once this share of it is new, which bounds what is written to a few times its size. */
const UNSAVED_SHARE = 0.25;

interface Job extends Task {
  /** How many of its prompt's tokens were not read anew. */
  reused: number;
  begun: boolean;
  end(error?: unknown): void;
}

/**
 * Runs tasks in lock step. In each round every reply gains a token and one prompt is read a little further,
 * all in one batch. Left alone, replies fall out of phase, and each pays for its own pass over the weights.
 */
export class Scheduler {
  private readonly queue = new Queue<Job>();
  private readonly active = new Map<Slot, Job>();
  private lastChore: Promise<unknown> = Promise.resolve();
  private working = false;
  private restTimer: NodeJS.Timeout | undefined;
  private piece = MIN_PIECE;

  constructor(
    private readonly slots: Slots,
    private readonly capacity: Capacity,
    private readonly beforeRound: () => void,
  ) {}

  /** Gives the number of the prompt's tokens that did not have to be read. */
  run(task: Task): Promise<number> {
    task.signal.throwIfAborted();
    return new Promise((resolve, reject) => {
      const leave = (): void => void (this.queue.remove(job) && job.end(task.signal.reason));
      const end = (error?: unknown): void => {
        task.signal.removeEventListener("abort", leave);
        error === undefined ? resolve(job.reused) : reject(error);
      };
      const job: Job = { ...task, reused: 0, begun: false, end };
      this.queue.add(job);
      task.signal.addEventListener("abort", leave);
      void this.work();
    });
  }

  forget(whose: Whose): Promise<void> {
    return this.inTurn(() => {
      for (const job of this.queue.items) if (job.owner && covers(whose, job.owner)) job.owner = undefined;
      return this.slots.forget(whose);
    });
  }

  private inTurn(chore: () => Promise<void>): Promise<void> {
    const done = this.lastChore.then(chore);
    this.lastChore = done.catch(() => {});
    return done;
  }

  private async work(): Promise<void> {
    if (this.working) return;
    this.working = true;
    clearTimeout(this.restTimer);
    while (this.active.size + this.queue.items.length > 0) {
      await this.inTurn(() => this.admit().then(() => this.round())).catch((error: unknown) => {
        for (const slot of this.active.keys()) this.finish(slot, error);
      });
    }
    this.working = false;
    this.restTimer = setTimeout(() => void this.inTurn(() => this.rest()).catch(() => {}), REST_AFTER_MS).unref();
  }

  private finish(slot: Slot, error?: unknown): void {
    this.active.get(slot)?.end(error);
    this.active.delete(slot);
    this.slots.release(slot);
  }

  private async admit(): Promise<void> {
    for (const [slot, { signal, optional }] of this.active) {
      if (signal.aborted) this.finish(slot, signal.reason);
      else if (optional && this.queue.items.length > 0) this.finish(slot);
    }
    for (let [job] = this.queue.items; job; [job] = this.queue.items) {
      const jobs = [...this.active.values(), job];
      if (job.optional && this.active.size + this.queue.items.length > 1) {
        this.queue.remove(job);
        job.end();
        continue;
      }
      if (!canHold(this.capacity, this.need(jobs, Number.POSITIVE_INFINITY))) break;
      this.queue.remove(job);
      try {
        await this.makeRoom(jobs);
        const slot = await this.slots.take(job.tokens, job.owner);
        this.active.set(slot, job);
        job.reused = slot.sequence.nextTokenIndex;
      } catch (error) {
        job.end(error);
        throw error;
      }
    }
    this.queue.announce();
  }

  private need(jobs: Job[], growth: number): Shape {
    const lengths = jobs.map(({ tokens, maxLength }) => Math.min(maxLength, tokens.length + growth));
    // The library erases old tokens once the last cell is reached.
    return { sequences: jobs.length, tokens: Math.min(this.capacity.tokens, Math.max(0, ...lengths) + 1) };
  }

  private async makeRoom(jobs: Job[]): Promise<void> {
    const { sequences, tokens } = this.need(jobs, MAX_STRIDE);
    if (sequences <= this.slots.shape.sequences && tokens <= this.slots.shape.tokens) return;
    await this.slots.reshape(shapeFor(this.capacity, this.need(jobs, REPLY_ROOM)));
  }

  private async round(): Promise<void> {
    if (this.active.size === 0) return;
    await this.makeRoom([...this.active.values()]);
    const reader = await this.nextReader();
    this.beforeRound();
    const turns = this.slots.all.map(async (slot) => {
      const job = this.active.get(slot);
      if (!job || (slot !== reader && unreadOf(slot, job) > 1)) return;
      try {
        if (await this.advance(slot, job)) this.finish(slot);
      } catch (error) {
        this.finish(slot, error);
        await slot.sequence.clearHistory();
      }
    });
    await Promise.all(turns);
  }

  /** The prompt that is nearest to its end goes first. Those that share its persona then find that read. */
  private async nextReader(): Promise<Slot | undefined> {
    const readers = [...this.active].flatMap(([slot, job]) => {
      if (unreadOf(slot, job) <= 1) return [];
      const shortcut = this.slots.shortcut(slot, job.tokens);
      return { slot, job, shortcut, left: job.tokens.length - (shortcut?.tokens ?? slot.sequence.nextTokenIndex) };
    });
    const [next] = readers.sort((a, b) => a.left - b.left);
    if (!next) return undefined;
    const { slot, job, shortcut } = next;
    const before = slot.sequence.nextTokenIndex;
    await shortcut?.take();
    if (!job.begun) job.reused = Math.max(0, job.reused + slot.sequence.nextTokenIndex - before);
    if (slot.sequence.nextTokenIndex === job.personaLength) await this.slots.keepPersona(slot);
    return slot;
  }

  private async advance(slot: Slot, job: Job): Promise<boolean> {
    const { sequence } = slot;
    const { tokens, personaLength } = job;
    const from = sequence.nextTokenIndex;
    const to = Math.min(from + this.piece, from < personaLength ? personaLength : tokens.length);
    if (to === tokens.length) {
      job.begun = true;
      return job.step(sequence, tokens.slice(from));
    }
    job.onReading?.(from, tokens.length);
    const start = performance.now();
    await sequence.evaluateWithoutGeneratingNewTokens(tokens.slice(from, to));
    if (to - from === this.piece) {
      // In whole multiples, which the matrix code is quickest at.
      const pieces = Math.round((this.piece * PIECE_MS) / (performance.now() - start) / MIN_PIECE);
      this.piece = Math.min(MAX_PIECE, Math.max(1, pieces) * MIN_PIECE);
    }
    if (to === personaLength) await this.slots.keepPersona(slot);
    return false;
  }

  /** Saves the chats, and gives back the memory that the last one does not need. */
  private async rest(): Promise<void> {
    if (this.working) return;
    const { slots } = this;
    for (const slot of slots.all) await slots.park(slot, slot.sequence.nextTokenIndex * UNSAVED_SHARE);
    const [last] = slots.all.toSorted((a, b) => b.usedAt - a.usedAt);
    const shape = shapeFor(this.capacity, { sequences: 1, tokens: (last?.sequence.nextTokenIndex ?? 0) + 1 });
    if (shape.sequences * shape.tokens < slots.shape.sequences * slots.shape.tokens) await slots.reshape(shape);
  }
}

const unreadOf = ({ sequence }: Slot, { tokens }: Task): number => tokens.length - sequence.nextTokenIndex;
