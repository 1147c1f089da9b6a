// Up and Down walk through earlier input, as in a shell. Nothing typed on the way is dropped.

export interface Walk {
  /** The earlier input that the field holds, as it was sent. Absent where the field holds the draft. */
  at?: string;
  /** What was being typed when the walk left it. */
  draft: string;
  /** What was made of earlier inputs on the way. */
  edits: [input: string, edited: string][];
}

/** `inputs` has no repeats, and its newest is last. `text` is what the field holds now. */
export function walkFrom(
  walk: Walk | undefined,
  inputs: readonly string[],
  text: string,
  direction: -1 | 1,
): { walk: Walk | undefined; text: string } {
  const from = walk?.at;
  const edits = new Map(walk?.edits);
  if (from !== undefined) text === from ? edits.delete(from) : edits.set(from, text);
  const draft = from === undefined ? text : (walk?.draft ?? "");
  // An input can leave the list during a walk, as when its chat is deleted. An edit of it can still be reached.
  const stops = [...new Set([...inputs, ...edits.keys()])];
  const place = from !== undefined && stops.includes(from) ? stops.indexOf(from) : stops.length;
  const at = stops[Math.max(0, place + direction)];
  if (at !== undefined) return { walk: { at, draft, edits: [...edits] }, text: edits.get(at) ?? at };
  return { walk: edits.size > 0 ? { draft: "", edits: [...edits] } : undefined, text: draft };
}
