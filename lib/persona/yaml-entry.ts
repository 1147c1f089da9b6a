import { isMap, isNode, isScalar, isSeq, parseDocument, type YAMLSeq } from "yaml";

/*
 * Edits one `key: value` entry as text. Writing a parsed document out again would change the user's
 * spacing and quotes, so the parser only says where things are.
 */

export function toYaml(value: string | boolean): string {
  if (typeof value === "boolean") return String(value);
  const plain = /^\p{L}[\p{L}\p{N} _~-]*(?<! )$/u.test(value) && !/^(true|false|null)$/i.test(value);
  return plain ? value : JSON.stringify(value);
}

function splice(text: string, from: number, to: number, insert = ""): string {
  return text.slice(0, from) + insert + text.slice(to);
}

function nodeOf(entry: string): unknown {
  const { contents } = parseDocument(entry, { logLevel: "silent" });
  return isMap(contents) ? contents.items[0]?.value : undefined;
}

function rangeOf(node: unknown): [from: number, to: number] {
  const [from = 0, to = 0] = (isNode(node) && node.range) || [];
  return [from, to];
}

function lineAround(entry: string, [from, to]: [number, number]): [from: number, to: number] {
  return [entry.lastIndexOf("\n", from) + 1, entry.indexOf("\n", to - 1) + 1];
}

export function replaceValue(entry: string, yaml: string): string {
  const node = nodeOf(entry);
  const [from, to] = rangeOf(node);
  const colon = entry.indexOf(":") + 1;
  if (from === to) return splice(entry, colon, colon, ` ${yaml}`);
  if (isSeq(node) && !node.flow) return `${entry.slice(0, colon)} ${yaml}\n`;
  return splice(entry, from, to, entry[to - 1] === "\n" ? `${yaml}\n` : yaml);
}

/** An entry that is no longer needed goes, unless it carries a comment. */
export function clearValue(entry: string): string {
  const [from, to] = rangeOf(nodeOf(entry));
  const bare = entry.slice(0, from).replace(/ $/, from === to ? " " : "") + entry.slice(to);
  return bare.includes("#") ? bare.replace(/(?<!\n)$/, "\n") : "";
}

/** A list may also be written as one string: "identity, tone". */
function wordsOf(node: unknown): { words: string[]; separator: string } {
  const text = isScalar(node) ? String(node.value ?? "") : "";
  return { words: text.split(/[\s,，、]+/).filter(Boolean), separator: /[ ,，、]+/.exec(text)?.[0] ?? ", " };
}

export function addItem(entry: string, item: string): string {
  const node = nodeOf(entry);
  const yaml = toYaml(item);
  if (!isSeq(node)) {
    const { words, separator } = wordsOf(node);
    return replaceValue(entry, words.length ? [...words, yaml].join(separator) : `[${yaml}]`);
  }
  if (node.items.length === 0) return replaceValue(entry, `[${yaml}]`);
  const last = rangeOf(node.items.at(-1));
  if (node.flow) return splice(entry, last[1], last[1], `, ${yaml}`);
  const [start, end] = lineAround(entry, last);
  return splice(entry, end, end, `${entry.slice(start, last[0])}${yaml}\n`);
}

function cutItem(entry: string, list: YAMLSeq, item: unknown): string {
  const [from, to] = rangeOf(item);
  if (list.flow) {
    const before = /,[ \t]*$/.exec(entry.slice(0, from))?.[0].length ?? 0;
    const after = before ? 0 : (/^[ \t]*,[ \t]*/.exec(entry.slice(to))?.[0].length ?? 0);
    return splice(entry, from - before, to + after);
  }
  const [start, end] = lineAround(entry, [from, to]);
  const comment = entry.slice(to, end).trimStart();
  return splice(entry, start, end, comment && entry.slice(start, entry.indexOf("-", start)) + comment);
}

export function removeItems(entry: string, matches: (item: string) => boolean): string {
  const node = nodeOf(entry);
  if (!isSeq(node)) {
    const { words, separator } = wordsOf(node);
    const kept = words.filter((word) => !matches(word));
    return kept.length ? replaceValue(entry, kept.join(separator)) : clearValue(entry);
  }
  if (node.items.length === 0) return /#/.test(entry.slice(...rangeOf(node))) ? entry : clearValue(entry);
  const item = node.items.find((candidate) => isScalar(candidate) && matches(String(candidate.value)));
  return item ? removeItems(cutItem(entry, node, item), matches) : entry;
}
