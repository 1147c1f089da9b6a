export interface Reply {
  /** The answer, whole or in the pieces in which it is streamed. */
  text?: string | string[];
  reasoning?: string | string[];
  toolCalls?: { id?: string; name: string; arguments: string | object }[];
  /** The likeliest first tokens with their probabilities, the likeliest first. Sent whether or not they were asked for. */
  odds?: Record<string, number>;
  /** Deltas sent as they are, after all the above, for a provider's own dialect. */
  deltas?: object[];
  /** The pause before each piece. */
  delayMs?: number;
  /** No pause before the first piece. */
  firstAtOnce?: boolean;
  /** By default a rough count of the request and the reply; null sends none. */
  usage?: { prompt: number; completion: number; cached?: number } | null;
  /** Null ends the stream cleanly with no finish reason. */
  finish?: string | null;
  /** Waits after this many pieces, until `release()` or a disconnect. */
  holdAfter?: number;
  /** Destroys the socket after the last piece. */
  cut?: boolean;
  /** Written as they are, one write each, in place of the generated stream. */
  raw?: (string | Uint8Array)[];
  /** Answers with this status and `body`, and no stream. */
  status?: number;
  headers?: Record<string, string>;
  body?: string | object;
}

/** A judge's answer, with this probability of Yes. */
export function yesWith(probability: number): Reply {
  const [Yes, No] = [probability, 1 - probability];
  return Yes > No ? { text: "Yes", odds: { Yes, No } } : { text: "No", odds: { No, Yes } };
}
