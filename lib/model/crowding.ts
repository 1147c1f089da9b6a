import type { ModelEvent } from "./types";

// Passing each token on by itself costs a write to a socket. With hundreds of streams that fills a core, and new
// requests wait for seconds. So in a crowd, streams that have begun are read less often, several tokens at a time.

const CROWD = 32;
const PAUSE_MS_PER_STREAM = 0.4;
const MAX_PAUSE_MS = 120;

let streams = 0;

/** Counts a stream until the returned function is called. */
export function enterCrowd(): () => void {
  streams++;
  return () => void streams--;
}

/** 0 unless there is a crowd. */
export function pauseBetweenReads(): number {
  return streams > CROWD ? Math.min(MAX_PAUSE_MS, streams * PAUSE_MS_PER_STREAM) : 0;
}

export function joinPieces(events: readonly ModelEvent[]): ModelEvent[] {
  const joined: ModelEvent[] = [];
  for (const event of events) {
    const last = joined.at(-1);
    if (last?.type === event.type && "text" in last && "text" in event) last.text += event.text;
    else joined.push({ ...event });
  }
  return joined;
}
