export const TIMING = {
  /** A dead server's channels pass to another after this. The lease is renewed four times in it. */
  leaseMs: 20_000,
  /** The first pause after a failure. It doubles, up to sixty times as long. */
  retryMs: 1000,
  /** Between two messages to one chat, as Telegram asks. */
  gapMs: 1000,
};

export type Timing = typeof TIMING;

export const backoff = ({ retryMs }: Timing, failures: number): number => retryMs * Math.min(2 ** failures, 60);

export function within(ms: number, signal: AbortSignal): AbortSignal {
  const timeout = AbortSignal.timeout(ms);
  // Node may collect a time-out that nobody listens to, and it then never comes.
  timeout.addEventListener("abort", () => undefined, { once: true });
  return AbortSignal.any([signal, timeout]);
}
