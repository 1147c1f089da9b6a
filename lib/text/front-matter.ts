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
  // A merge's markers count for no more than comments do.
  const firstLine = header.split("\n").find((line) => !/^\s*(#|$)|^[<=>]{7}/.test(line));
  const isHeader = firstLine ? /^\s*["']?[A-Za-z_][\w-]*["']?[ \t]*[:：]/.test(firstLine) : !header.trim();
  return isHeader
    ? { header, body: source.slice(match[0].length).replace(/^\n+/, "") }
    : { header: null, body: source };
}

/** Prose that YAML takes for its own syntax. */
const NEEDS_QUOTES = [
  /^(?!["'[{|>])(?:(?! #).)*:(?:\s|$)/,
  /^[@`*%]|^\{\{\w+\}\}/,
  /^(?:\[[^\]]*\]|"(?:[^"\\]|\\.)*"|'(?:[^']|'')*'(?!'))\s*[^\s#:,\]]/,
];

/** The usual slip in front matter is a plain value that holds ": ". Quoting such values mends it, line for line. */
export function quoteValues(header: string): string {
  const lines = header.split("\n");
  for (let at = 0; at < lines.length; at++) {
    const [, indent = "", dash = "", key = "", first = ""] = /^( *)(- +)?([\w-]+: +)?(.*)/.exec(lines[at] ?? "") ?? [];
    const opensBlock = /^(?:[#&]|$)/.test(first) || (!key && /^[\w-]+:\s*$/.test(first));
    if (!(dash || key) || opensBlock) continue;
    const column = indent.length + (key ? dash.length : 0);
    const start = at;
    const continues = (line?: string): boolean => line !== undefined && (!line.trim() || line.search(/\S/) > column);
    while (continues(lines[at + 1])) at++;
    const value = [first, ...lines.slice(start + 1, at + 1)]
      .map((line) => line.trim())
      .join(" ")
      .trim();
    if (!NEEDS_QUOTES.some((pattern) => pattern.test(value))) continue;
    lines.fill("", start, at + 1)[start] = indent + dash + key + JSON.stringify(value);
  }
  return lines.join("\n");
}
