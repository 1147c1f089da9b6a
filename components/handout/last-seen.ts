import type { SeenRun } from "@/lib/classroom/handout/types";
import type { Experiment } from "@/lib/classroom/lesson-format";
import { readLocal, writeLocal } from "@/lib/client/storage/local";
import { textKey } from "@/lib/text/ids";

/** In characters. Drafts share this storage, and matter more. */
const MOST = 20_000;

/** By the experiment's content, as a recording is, so that an edited one never shows the replies of another. */
export const lastSeenKey = (lesson: string, experiment: Experiment): string =>
  `seen:${lesson}:${textKey(JSON.stringify(experiment))}`;

/** A tab forgets its results on a reload, and the handout must not then say that nothing was run. */
export function noteLastSeen(key: string, { replies, omitted }: SeenRun): void {
  const kept = [...replies];
  while (kept.length > 1 && JSON.stringify(kept).length > MOST) kept.pop();
  writeLocal(key, { replies: kept, omitted: omitted + replies.length - kept.length } satisfies SeenRun);
}

export const lastSeen = (key: string): SeenRun | undefined => readLocal(key);
