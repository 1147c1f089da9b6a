export interface Split {
  /** The YAML between the fences, or null when the file has none. */
  header: string | null;
  body: string;
}

const FENCED = /^\n*---[ \t]*\n((?:[^\n]*\n)*?)(?:---|\.\.\.)[ \t]*(?:\n|$)/;

/** A file may also open with a horizontal rule; it is front matter only if its first line with content is a key. */
export function splitFrontMatter(source: string): Split {
  const match = FENCED.exec(source);
  const header = match?.[1];
  if (!match || header === undefined) return { header: null, body: source };
  const firstLine = header.split("\n").find((line) => line.trim() && !line.trimStart().startsWith("#"));
  const isHeader = firstLine ? /^\s*["']?[A-Za-z_][\w-]*["']?[ \t]*[:：]/.test(firstLine) : !header.trim();
  return isHeader
    ? { header, body: source.slice(match[0].length).replace(/^\n+/, "") }
    : { header: null, body: source };
}

/** The usual slip in front matter is a plain value that holds ": ". Quoting such values mends it. */
export function quoteValues(header: string): string {
  return header.replace(/^([\w-]+): +([^\s"'[{|>&].*(?:\n[ \t]+\S.*)*)/gm, (line, key: string, value: string) =>
    /:\s|^[@`*%]/.test(value) ? `${key}: ${JSON.stringify(value.trim().replace(/\n\s+/g, " "))}` : line,
  );
}
