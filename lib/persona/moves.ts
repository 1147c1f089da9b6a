import { z } from "@/lib/text/schema";
import type { Workspace } from "@/lib/workspace/workspace";
import type { PersonaMove } from "./shelves";

// Chats, drafts and API callers name a persona from places that a rename cannot reach. They follow it by this log.

const LOG = ".persona-moves.json";
const MAX_MOVES = 500;

const logSchema = z.object({
  version: z.literal(1),
  moves: z.array(z.object({ from: z.string(), to: z.string(), at: z.number() })),
});

/** Oldest first. A spoilt log counts as empty: old ids are then reported as missing, and no text is lost. */
export function readMoves(workspace: Workspace): PersonaMove[] {
  try {
    return logSchema.parse(JSON.parse(workspace.read(LOG)?.text ?? "")).moves;
  } catch {
    return [];
  }
}

export function logMove(workspace: Workspace, from: string, to: string): void {
  const earlier = readMoves(workspace);
  const at = Math.max(Date.now(), (earlier.at(-1)?.at ?? 0) + 1);
  const moves = [...earlier, { from, to, at }].slice(-MAX_MOVES);
  workspace.write(LOG, `${JSON.stringify({ version: 1, moves }, null, 2)}\n`);
}
