import { type Document, isPair, Scalar, visit } from "yaml";

/** A value without quotes that YAML does not read as it was typed. */
export interface AlteredText {
  /** The top-level key that it stands under, in lower case. */
  key: string;
  offset: number;
  read: string;
  /** All that it lost is a "# comment" with a space after the mark, which its author may well have meant. */
  mayBeComment: boolean;
}

export function findAlteredTexts(document: Document, text: string): AlteredText[] {
  const found: AlteredText[] = [];
  const aliases = new Set<string>();
  visit(document, { Alias: (_, { source }) => void aliases.add(source) });
  visit(document, {
    Scalar(place, { type, value, source, range, tag, anchor }, path) {
      if (place === "key" || type !== Scalar.PLAIN || !range) return;
      const [, afterMark] = /^[ \t]*#(.?)/.exec(text.slice(range[1], range[1] + 80)) ?? [];
      const isAltered =
        Boolean(afterMark?.trim()) ||
        (typeof value === "number" && String(value) !== source) ||
        (tag !== undefined && !tag.startsWith("tag:")) ||
        (anchor !== undefined && !aliases.has(anchor));
      if (!isAltered && (afterMark === undefined || value === null)) return;
      const key = String(path.find(isPair)?.key).toLowerCase();
      found.push({ key, offset: range[0], read: String(value ?? ""), mayBeComment: !isAltered });
    },
  });
  return found;
}
