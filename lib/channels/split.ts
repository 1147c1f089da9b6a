/** Best first: between paragraphs, lines, sentences, words. */
const BREAKS = [/\n\n/g, /\n/g, /[.!?]\s|[。！？；]/g, /[\s，、]/g];

function cutAt(text: string, limit: number): number {
  const head = text.slice(0, limit);
  for (const pattern of BREAKS) {
    const last = [...head.matchAll(pattern)].at(-1);
    if (last && last.index >= limit / 2) return last.index + last[0].length;
  }
  const whole = new Intl.Segmenter().segment(text.slice(0, limit + 2)).containing(limit)?.index;
  // One character with more marks than fit is still not cut inside a surrogate pair.
  return whole || (head.isWellFormed() ? limit : limit - 1);
}

/** Parts of at most `limit` UTF-16 units. Only white space at their ends is lost, and none is blank. */
export function splitText(text: string, limit: number): string[] {
  const parts: string[] = [];
  let rest = text.toWellFormed().trim();
  while (rest.length > limit) {
    const cut = cutAt(rest, limit);
    parts.push(rest.slice(0, cut).trimEnd());
    // A line keeps its indentation.
    rest = rest.slice(cut).replace(/^\s*\n/, "");
  }
  return [...parts, rest].filter((part) => part.trim());
}
