import type { Cell, Row } from "@/lib/chat/comparison";
import { countWords } from "@/lib/text/words";
import { formatCount } from "../format";
import type { Text } from "../locale";
import type { differenceText } from "../translations/compare-difference";

// The line above a row's replies. It says only what can be counted.

type Words = Text<typeof differenceText>;

/** Replies within this ratio of each other are about as long. */
const ALIKE = 1.15;

interface Side {
  cell: Cell;
  label: string;
  words: number;
}

/** The shortest name that tells each cell from the others, or only from those that `differ` from it. */
function labelsOf(cells: readonly Cell[], t: Words, differ = (a: number, b: number) => a !== b): string[] {
  const names = cells.map(({ sent, column }) => sent?.persona?.name ?? column.personaId ?? t.noPersona);
  const texts = cells.map(({ sent, column }) => (column.past ? t.past : sent?.persona?.draft ? t.draft : ""));
  const models = cells.map(({ sent }) => sent?.model ?? "");
  const places = cells.map((_, at) => t.column(at + 1));
  return names.map((name, at) => {
    const twins = names.flatMap((other, place) => (other === name && differ(place, at) ? place : []));
    const note = [texts, models, places].find((notes) => twins.every((place) => notes[place] !== notes[at]))?.[at];
    return twins.length > 0 && note ? t.noted(name, note) : name;
  });
}

function length(sides: readonly Side[], t: Words): string | undefined {
  const sorted = sides.toSorted((a, b) => a.words - b.words);
  const [short, long] = [sorted[0], sorted.at(-1)];
  // An unfinished reply would have been longer, which settles nothing unless it is the longest already.
  if (!short || !long || sorted.slice(0, -1).some(({ cell }) => cell.outcome !== "done")) return undefined;
  const isWhole = long.cell.outcome === "done";
  if (long.words <= short.words * ALIKE) return isWhole ? t.alike(short.words, long.words) : undefined;
  const most = isWhole ? formatCount(long.words) : t.atLeast(formatCount(long.words));
  return t.shorter(short.label, short.words, long.label, most);
}

function holds(text: string, name: string): boolean {
  const pattern = name.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");
  return new RegExp(`(?<![\\p{sc=Latin}\\d])${pattern}(?![\\p{sc=Latin}\\d])`, "u").test(text);
}

function ownNames(sides: readonly Side[], question: string, t: Words): string[] {
  const names = new Set(sides.flatMap(({ cell }) => cell.sent?.persona?.name.trim() || []));
  return [...names].flatMap((name) => {
    const [only, another] = sides.filter(({ cell }) => holds(cell.content, name));
    if (!only || another || holds(question, name)) return [];
    return t.name(only.label, name);
  });
}

/** Counted from the persona's own text: a template may pad the bare column, so subtracting would mislead. */
function costs(cells: readonly Cell[], t: Words): string[] {
  const counts = cells.map(({ requests, content }) => {
    const { persona, tokens } = requests?.[0] ?? {};
    return content.trim() && persona && tokens && formatCount(tokens.system, !tokens.exact);
  });
  // Columns of one persona that cost the same share a sentence.
  const labels = labelsOf(cells, t, (a, b) => Boolean(counts[a] && counts[b]) && counts[a] !== counts[b]);
  const sentences = counts.flatMap((count, at) => (count ? t.cost(labels[at] ?? "", count) : []));
  return [...new Set(sentences)];
}

/** Empty until every reply has ended. */
export function describeDifference({ cells, question }: Row, t: Words): string {
  if (cells.some(({ outcome }) => outcome === "streaming")) return "";
  const labels = labelsOf(cells, t);
  const all = cells.map((cell, at) => ({ cell, label: labels[at] ?? "", words: countWords(cell.content) }));
  const sides = all.filter(({ cell }) => cell.content.trim() && !cell.guard?.replaced);
  const isSame = sides.every(({ cell }) => cell.outcome === "done" && cell.content === sides[0]?.cell.content);
  const compared = sides.length < 2 ? [] : isSame ? [t.same] : [length(sides, t), ...ownNames(sides, question, t)];
  return [...compared, ...costs(cells, t)].filter(Boolean).join(t.between);
}
