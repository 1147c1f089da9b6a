import { fileBlock, pictureTokens } from "@/lib/prompt/attachments";
import { estimateTokens } from "@/lib/prompt/tokens";
import type { Attachment, Excerpt, TextAttachment } from "./attachment-types";
import { sentText } from "./attachments";

// A file is chosen from by its pages or, where it has none, by its lines. Both count from 1.

export type Span = Excerpt["spans"][number];

/** Evenly spaced pieces that stand for a long text. */
export function sampleOf(text: string, pieces: number, length: number): string {
  if (text.length <= pieces * length) return text;
  const starts = Array.from({ length: pieces }, (_, at) => Math.floor((at * text.length) / pieces));
  return starts
    .map((start) => text.slice(start, start + length))
    .join("")
    .toWellFormed();
}

/** An estimate, which takes the same time for any length. */
export function tokensIn(text: string): number {
  const sample = sampleOf(text, 20, 1500);
  return sample ? Math.ceil((estimateTokens(sample) * text.length) / sample.length) : 0;
}

const counted = new WeakMap<Attachment, number>();

export function tokensOf(one: Attachment): number {
  if (one.kind === "picture") return one.leftOut ? 0 : pictureTokens(one);
  const tokens = counted.get(one) ?? tokensIn(fileBlock({ name: one.name, text: sentText(one) }));
  counted.set(one, tokens);
  return tokens;
}

export function unitStarts({ text, pageStarts }: TextAttachment): number[] {
  return pageStarts ?? [0, ...Array.from(text.matchAll(/\n(?!$)/g), ({ index }) => index + 1)];
}

/** In order, with those that touch made one. */
export function joinSpans(spans: readonly Span[], gap = 0): Span[] {
  const joined: Span[] = [];
  for (const [start, end] of spans.toSorted((a, b) => a[0] - b[0])) {
    const last = joined.at(-1);
    if (last && start <= last[1] + gap) last[1] = Math.max(last[1], end);
    else joined.push([start, end]);
  }
  return joined;
}

/** Reads "1-3, 7, 12-", as a print dialog would. Undefined where it is no such list, or names what the file lacks. */
export function parseUnits(typed: string, starts: readonly number[], length: number): Span[] | undefined {
  const text = typed.normalize("NFKC").replace(/\s*[-–—~至到]+\s*/g, "-");
  const spans: Span[] = [];
  for (const range of text.split(/[\s,;、]+/).filter(Boolean)) {
    const [, from, dash, to] = /^(\d+)(?:(-)(\d*))?$/.exec(range) ?? [];
    const [first, last] = [Number(from), dash ? Number(to || starts.length) : Number(from)];
    if (!(first >= 1 && first <= last && last <= starts.length)) return undefined;
    spans.push([starts[first - 1] ?? 0, starts[last] ?? length]);
  }
  return spans.length > 0 ? joinSpans(spans) : undefined;
}

/** The units that the spans touch, as "3–5, 9". */
export function describeUnits(spans: readonly Span[], starts: readonly number[]): string {
  const unitAt = (place: number): number => starts.findLastIndex((start) => start <= place) + 1;
  const ranges = joinSpans(
    spans.map(([start, end]) => [unitAt(start), unitAt(Math.max(start, end - 1))]),
    1,
  );
  return ranges.map(([first, last]) => (first === last ? first : `${first}–${last}`)).join(", ");
}

/** The first units, as many as fit and at least one. */
export function firstThatFit(file: TextAttachment, starts: readonly number[], tokens: number): Span[] {
  const upTo = (count: number): Span[] => [[0, starts[count] ?? file.text.length]];
  let [fits, tooMany] = [1, starts.length + 1];
  while (tooMany - fits > 1) {
    const count = (fits + tooMany) >> 1;
    if (tokensOf({ ...file, excerpt: { by: "pages", spans: upTo(count) } }) <= tokens) fits = count;
    else tooMany = count;
  }
  return upTo(fits);
}
