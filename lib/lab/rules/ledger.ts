import type { Database } from "@/lib/db/schema";
import { findAnswer, keepAnswer } from "./answers";

export class OutOfCalls extends Error {}

interface Entry<Answer> {
  /** Any of them will do. */
  keys: [string, ...string[]];
  model: string;
  /** The key for a new answer, where that is not the first. */
  keyFor?(answer: Answer): string | undefined;
}

/** The calls of one run. It makes none whose answer is known, and none beyond the budget. */
export class Ledger {
  private readonly paid = new Set<string>();
  private readonly pending = new Map<string, Promise<unknown>>();
  private failed = 0;
  private calling = 0;

  constructor(
    private readonly db: Database,
    private readonly run: string,
    private readonly budget = Number.POSITIVE_INFINITY,
  ) {}

  /** A resumed run pays for its earlier calls as it comes to them, so that it takes the same turns again. */
  get left(): number {
    return this.budget - this.paid.size - this.failed - this.calling;
  }

  remember<Answer>(entry: Entry<Answer>, call: () => Promise<Answer>): Promise<Answer> {
    // Two tests can ask the same, and the second then finds the first one's answer.
    const [key] = entry.keys;
    const look = (): Promise<Answer> => this.findOrCall(entry, call);
    const answer = this.pending.get(key)?.then(look, look) ?? look();
    const forget = (): unknown => this.pending.get(key) === answer && this.pending.delete(key);
    this.pending.set(key, answer);
    answer.then(forget, forget);
    return answer;
  }

  private async findOrCall<Answer>(
    { keys, model, keyFor }: Entry<Answer>,
    call: () => Promise<Answer>,
  ): Promise<Answer> {
    const { db, run } = this;
    for (const key of keys) {
      const kept = await findAnswer<Answer>(db, run, key);
      if (!kept) continue;
      if (kept.isPaid) this.paid.add(key);
      // Copied, so that deleting the other run takes nothing from this one.
      if (!kept.isOwn) await keepAnswer(db, { run, key, model }, kept.answer, 0);
      return kept.answer;
    }
    if (this.left <= 0) throw new OutOfCalls();
    const [start, atOnce] = [performance.now(), ++this.calling];
    try {
      const answer = await call();
      const key = keyFor?.(answer) ?? keys[0];
      const share = (performance.now() - start) / Math.max(atOnce, this.calling);
      await keepAnswer(db, { run, key, model }, answer, Math.max(1, share));
      this.paid.add(key);
      return answer;
    } catch (error) {
      this.failed++;
      throw error;
    } finally {
      this.calling--;
    }
  }
}
