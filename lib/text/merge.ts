import { diffArrays } from "diff";

// Past this many changed lines a diff is slow and tells nothing, so the text counts as replaced.
const MAX_EDITS = 2000;

/** `lines` replace the base's lines from `start` up to `end`. */
interface Edit {
  side: "mine" | "theirs";
  start: number;
  end: number;
  lines: string[];
}

export interface LineChange {
  added: boolean;
  removed: boolean;
  value: string[];
}

export function diffLines(before: string, after: string): LineChange[] {
  const [old, next] = [before.split("\n"), after.split("\n")];
  return (
    diffArrays(old, next, { maxEditLength: MAX_EDITS }) ?? [
      { added: false, removed: true, value: old },
      { added: true, removed: false, value: next },
    ]
  );
}

function editsOf(base: string, changed: string, side: Edit["side"]): Edit[] {
  const edits: Edit[] = [];
  let line = 0;
  for (const { added, removed, value } of diffLines(base, changed)) {
    if (added || removed)
      edits.push({ side, start: line, end: line + (removed ? value.length : 0), lines: added ? value : [] });
    if (!added) line += value.length;
  }
  return edits;
}

/** Takes in both sides' changes to `base`. Where they touch the same lines, both stay, between git's markers. */
export function mergeTexts(
  base: string,
  mine: string,
  theirs: string,
  [myLabel, theirLabel] = ["editor", "disk"],
): { text: string; conflicts: number } {
  const lines = base.split("\n");
  const edits = [...editsOf(base, mine, "mine"), ...editsOf(base, theirs, "theirs")].sort((a, b) => a.start - b.start);
  const groups: { start: number; end: number; edits: Edit[] }[] = [];
  for (const edit of edits) {
    const last = groups.at(-1);
    if (last && edit.start <= last.end)
      Object.assign(last, { end: Math.max(last.end, edit.end), edits: [...last.edits, edit] });
    else groups.push({ start: edit.start, end: edit.end, edits: [edit] });
  }

  const parts: string[][] = [];
  let conflicts = 0;
  let done = 0;
  for (const group of groups) {
    const version = (side: Edit["side"]): string[] | null => {
      const own = group.edits.filter((edit) => edit.side === side);
      const pieces = own.map((edit, index) => [
        ...lines.slice(own[index - 1]?.end ?? group.start, edit.start),
        ...edit.lines,
      ]);
      return own.length ? [...pieces.flat(), ...lines.slice(own.at(-1)?.end, group.end)] : null;
    };
    const [ours, others] = [version("mine"), version("theirs")];
    const clash = ours && others && ours.join("\n") !== others.join("\n");
    if (clash) conflicts++;
    parts.push(lines.slice(done, group.start));
    parts.push(
      clash ? [`<<<<<<< ${myLabel}`, ...ours, "=======", ...others, `>>>>>>> ${theirLabel}`] : (ours ?? others ?? []),
    );
    done = group.end;
  }
  return { text: [...parts.flat(), ...lines.slice(done)].join("\n"), conflicts };
}
