import type { LlamaContextSequence, Token } from "node-llama-cpp";
import type { Owner } from "../prompt-cache";

/** The most tokens that one step may add to a sequence, beyond its task's `tokens`. */
export const MAX_STRIDE = 64;

/** Work for one sequence, done in steps, so that several can share each pass over the weights. */
export interface Task {
  /** The prompt, to which a step adds what it wrote. All but the last few are in the sequence before a step. */
  tokens: Token[];
  /** How long `tokens` can become. */
  maxLength: number;
  owner?: Owner;
  /** How many of the first tokens are a persona, which is worth keeping for other chats. */
  personaLength: number;
  /** Ends as soon as anything else comes. */
  optional?: boolean;
  signal: AbortSignal;
  onPosition?(position: number): void;
  onReading?(read: number, total: number): void;
  /** Evaluates `unread`, which ends `tokens`. Gives true when the task is done. */
  step(sequence: LlamaContextSequence, unread: Token[]): Promise<boolean>;
}
