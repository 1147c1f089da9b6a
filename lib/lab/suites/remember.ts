const MAX_FILES = 32;

/** Parses a file again only when its text has changed: a thousand questions are slow, and every plan needs them. */
export function remembering<Parsed>(parse: (text: string) => Parsed): (file: string, text: string) => Parsed {
  const known = new Map<string, { text: string; parsed: Parsed }>();
  return (file, text) => {
    const last = known.get(file);
    const parsed = last?.text === text ? last.parsed : parse(text);
    known.delete(file);
    known.set(file, { text, parsed });
    for (const oldest of [...known.keys()].slice(0, -MAX_FILES)) known.delete(oldest);
    return parsed;
  };
}
