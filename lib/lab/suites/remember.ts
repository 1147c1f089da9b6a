const MAX_FILES = 32;

export interface Remembering<Parsed> {
  (file: string, text: string): Parsed;
  /** Parses it some other way if need be, so that the next call has the answer. */
  ahead(file: string, text: string, parse: (text: string) => Promise<Parsed>): Promise<Parsed>;
}

/** Parses a file again only when its text has changed: a thousand questions are slow, and every plan needs them. */
export function remembering<Parsed>(parse: (text: string) => Parsed): Remembering<Parsed> {
  const known = new Map<string, { text: string; parsed: Parsed }>();
  const recall = (file: string, text: string): Parsed | undefined => {
    const last = known.get(file);
    return last?.text === text ? last.parsed : undefined;
  };
  const keep = (file: string, text: string, parsed: Parsed): Parsed => {
    known.delete(file);
    known.set(file, { text, parsed });
    for (const oldest of [...known.keys()].slice(0, -MAX_FILES)) known.delete(oldest);
    return parsed;
  };
  const now = (file: string, text: string): Parsed => keep(file, text, recall(file, text) ?? parse(text));
  const ahead: Remembering<Parsed>["ahead"] = async (file, text, parseSlowly) =>
    keep(file, text, recall(file, text) ?? (await parseSlowly(text)));
  return Object.assign(now, { ahead });
}
