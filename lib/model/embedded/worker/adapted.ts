import type { LlamaModel } from "node-llama-cpp";
import type { Task } from "./task";

/** Between these, a caller can leave. */
const PIECE = 128;

/**
 * Runs short tasks with an adapter on the model, one at a time. An adapter belongs to a whole context, so each task
 * gets one of its own size: no memory is held between tasks, and no saved prompt is read with the wrong weights.
 */
export class Adapted {
  private last: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly model: LlamaModel,
    private readonly adapter: string,
    private readonly beforeTask: () => void,
  ) {}

  /** Gives the number of the prompt's tokens that did not have to be read, as the scheduler does. */
  run(task: Task): Promise<number> {
    const done = this.last.then(() => this.work(task));
    this.last = done.catch(() => {});
    return done.then(() => 0);
  }

  private async work({ tokens, maxLength, signal, step }: Task): Promise<void> {
    signal.throwIfAborted();
    this.beforeTask();
    const options = { contextSize: maxLength + 1, batchSize: PIECE, lora: this.adapter };
    const context = await this.model.createContext(options);
    try {
      const sequence = context.getSequence();
      for (let isDone = false; !isDone; ) {
        signal.throwIfAborted();
        const unread = tokens.slice(sequence.nextTokenIndex);
        if (unread.length > PIECE) await sequence.evaluateWithoutGeneratingNewTokens(unread.slice(0, PIECE));
        else isDone = await step(sequence, unread);
      }
    } finally {
      await context.dispose();
    }
  }
}
