/** Long enough to even out bursts, and short enough to follow a line that slows down. */
const WINDOW_MS = 15_000;
const MIN_WINDOW_MS = 1500;
const SAMPLE_GAP_MS = 250;

/** Gives the seconds that a download still needs at its recent speed, or nothing while that is unknown. */
export function timeLeft(clock: () => number = Date.now): (received: number, total: number) => number | undefined {
  let samples: { at: number; received: number }[] = [];
  return (received, total) => {
    const at = clock();
    const last = samples.at(-1);
    // A hub that cannot resume starts again from nothing.
    if (last && received < last.received) samples = [];
    if (!last || samples.length === 0 || at - last.at >= SAMPLE_GAP_MS) samples.push({ at, received });
    while (at - (samples[1]?.at ?? at) >= WINDOW_MS) samples.shift();
    const [first = { at, received }] = samples;
    if (at - first.at < MIN_WINDOW_MS || received <= first.received || total < received) return undefined;
    return Math.ceil(((total - received) * (at - first.at)) / (received - first.received) / 1000);
  };
}
