import { quoteValues } from "./front-matter";
import { MAX_YAML_PROBLEMS, parseYaml, type ReadYaml, type YamlProblem } from "./yaml";

export interface HeaderFault extends YamlProblem {
  /** The keys that it made unreadable, in lower case. */
  keys: string[];
}

export interface Header extends ReadYaml {
  faults: HeaderFault[];
}

/** A top-level key with all its lines. */
interface Entry {
  key: string;
  line: number;
  text: string;
}

const KEY = /^(\s*)["']?([A-Za-z_][\w-]*)["']?[ \t]*[:：]/;
/** Each is parsed by itself, which for thousands would stall the server. */
const MAX_ENTRIES = 300;
const NOTHING: ReadYaml = { value: {}, lineOf: () => 1, alteredTexts: () => [] };

function splitEntries(yaml: string): Entry[] {
  const entries: Entry[] = [];
  let top: number | undefined;
  for (const [index, text] of yaml.split(/(?<=\n)/).entries()) {
    const [, indent = "", key] = KEY.exec(text) ?? [];
    if (key) top ??= indent.length;
    const last = entries.at(-1);
    if (last && (!key || indent.length > (top ?? 0))) last.text += text;
    else entries.push({ key: key?.toLowerCase() ?? "", line: index + 1, text });
  }
  return entries;
}

/** Its own key, and a strict one that it swallowed for want of a colon or by a stray indent. */
function keysIn({ key, text }: Entry, strictKeys: readonly string[]): string[] {
  return [key, ...strictKeys.filter((strict) => new RegExp(`^[ \\t]*${strict}[ \\t]*[:：[{]`, "im").test(text))];
}

const blank = ({ text }: Entry): string => text.replace(/[^\n]/g, "");

/** The entry as it was meant, or what is wrong with it. */
function mend(entry: Entry, anchors: readonly string[], strictKeys: readonly string[]): string | YamlProblem {
  // Only comments and a merge's markers can stand before the first key.
  if (!entry.key) return blank(entry);
  const text = entry.text.replace(/^([^:：]*:)(?=\S)/, "$1 ");
  const parsed = parseYaml(text);
  if (!("problem" in parsed) || anchors.some((anchor) => text.includes(`*${anchor}`))) return text;
  const quoted = quoteValues(text);
  const mayGuess = !keysIn(entry, strictKeys).some((key) => strictKeys.includes(key));
  if (mayGuess && "value" in parseYaml(quoted)) return quoted;
  const lines = entry.text.trimEnd().split("\n").length;
  return { ...parsed.problem, line: entry.line + Math.min(parsed.problem.line, lines) - 1 };
}

/**
 * Reads front matter so that a fault costs only the key that it stands under. Lines are those of the file.
 * What was meant by a broken entry is guessed where that is plain, but never for one of `strictKeys`.
 */
export function readHeader(header: string | null, strictKeys: readonly string[] = []): Header {
  // The opening fence is line 1.
  const yaml = `\n${header ?? ""}`;
  const whole = parseYaml(yaml);
  if ("value" in whole && typeof whole.value === "object") return { ...whole, faults: [] };

  const entries = splitEntries(yaml);
  const allLost = (problem: YamlProblem): Header => ({
    ...NOTHING,
    faults: [{ line: problem.line, text: problem.text, keys: entries.flatMap((entry) => keysIn(entry, strictKeys)) }],
  });
  if (entries.length > MAX_ENTRIES && "problem" in whole) return allLost(whole.problem);
  const anchors = yaml.match(/(?<=\s&)[\w-]+/g)?.slice(0, MAX_YAML_PROBLEMS) ?? [];
  const faults: HeaderFault[] = [];
  const seen = new Set<string>();
  let sound = "";
  for (const entry of entries) {
    const mended: string | YamlProblem = seen.has(entry.key)
      ? { line: entry.line, text: [`"${entry.key}" is given twice; keep one`, `“${entry.key}”出现了两次，请只留一个`] }
      : mend(entry, anchors, strictKeys);
    seen.add(entry.key);
    if (typeof mended !== "string") faults.push({ ...mended, keys: keysIn(entry, strictKeys) });
    if (faults[0] && faults.length > MAX_YAML_PROBLEMS) return allLost(faults[0]);
    sound += typeof mended === "string" ? mended : blank(entry);
  }
  const rest = parseYaml(sound);
  return "value" in rest ? { ...rest, faults } : allLost(rest.problem);
}
