import { draw, roll } from "./dice";
import type { Values } from "./template";

// The macros of character cards. A persona that has not asked for them gets only `fill`.

export interface MacroScope {
  /** By a macro's name in lower case. */
  values: Values;
  /** Seeds every draw. */
  chat: string;
  /** Seeds {{random}} and {{roll}} as well. */
  round: number;
}

export interface Expanded {
  text: string;
  /** It holds a draw or the time of day, so another chat or turn may send other words. */
  varies: boolean;
}

/** A macro's result. It is never searched for more macros, nor split at its commas. */
interface Result {
  text: string;
  depth: number;
  trims?: true;
}
type Piece = string | Result;

const MAX_DEPTH = 8;
const TOKENS = /(\{\{(?!\{)|\}\}|<(?:bot|char|user)>)/i;
const HEAD = /^\s*(\/\/|[a-z_]+)(\s*::|\s*:|\s+|$|(?<=\/\/))/i;
const UNSENT = ["//", "comment", "hidden_key"];
const DRAWN = ["random", "pick", "roll"];
const CLOCK = ["time", "isotime"];
const FIXED: Values = { newline: "\n", noop: "", trim: "", original: "" };

export const MACRO_NAMES: readonly string[] = [
  ...["char", "user", "date", "isodate", "weekday", "reverse"],
  ...[...UNSENT, ...DRAWN, ...CLOCK, ...Object.keys(FIXED)],
];

const join = (pieces: readonly Piece[]): string =>
  pieces.reduce<string>((text, piece) => text + (typeof piece === "string" ? piece : piece.text), "");

function optionsOf(pieces: readonly Piece[], separator: RegExp): string[] {
  const options = [""];
  for (const piece of pieces) {
    const parts = typeof piece === "string" ? piece.split(separator) : undefined;
    const [first = "", ...rest] = parts?.map((part) => part.replaceAll("\\,", ",")) ?? [join([piece])];
    options[options.length - 1] += first;
    for (const option of rest) options.push(option);
  }
  return options;
}

/** {{trim}} takes the line breaks on both its sides with it. */
function joinTrimming(pieces: readonly Piece[]): string {
  const runs: Piece[][] = [[]];
  for (const piece of pieces) {
    if (typeof piece !== "string" && piece.trims) runs.push([]);
    else runs.at(-1)?.push(piece);
  }
  return runs
    .map(join)
    .map((run, index) => (index > 0 ? run.replace(/^\n+/, "") : run))
    .map((run, index) => (index < runs.length - 1 ? run.replace(/(?<!\n)\n+$/, "") : run))
    .join("");
}

/** `place` names the text, so that two texts draw apart, and an edit of one leaves the other's draws alone. */
export function expand(text: string, { values, chat, round }: MacroScope, place: string): Expanded {
  let varies = false;
  const uses = new Map<string, number>();
  const known = { ...FIXED, ...values };

  function drawFor(name: string, mark: string, rest: Piece[]): string | undefined {
    const written = `${name}:${join(rest)}`;
    uses.set(written, (uses.get(written) ?? 0) + 1);
    const seed = [chat, name === "pick" ? "" : round, place, written, uses.get(written)].join("|");
    if (name === "roll") return roll(join(rest), seed)?.toString();
    const options = optionsOf(rest, mark.endsWith("::") ? /::/ : /(?<!\\),/);
    return options[draw(seed, options.length)]?.trim();
  }

  function call([head, ...tail]: Piece[]): Omit<Result, "depth"> | undefined {
    const [opening, typed, mark = ""] = (typeof head === "string" && HEAD.exec(head)) || [];
    if (!opening || !typed) return undefined;
    const name = typed.toLowerCase();
    const rest = [String(head).slice(opening.length), ...tail];
    const isBare = !mark.trim() && !join(rest).trim();
    if (UNSENT.includes(name)) return { text: "" };
    if (name === "reverse" && !isBare) return { text: [...join(rest)].reverse().join("") };
    const isDrawn = DRAWN.includes(name) && !isBare;
    const value = isDrawn ? drawFor(name, mark, rest) : isBare && Object.hasOwn(known, name) ? known[name] : undefined;
    if (value === undefined) return undefined;
    varies ||= isDrawn || CLOCK.includes(name);
    return name === "trim" ? { text: value, trims: true } : { text: value };
  }

  const open: Piece[][] = [[]];
  for (const [index, token] of text.split(TOKENS).entries()) {
    const inner = token === "}}" && open.length > 1 ? open.pop() : undefined;
    if (inner) {
      const depth = 1 + inner.reduce((most, piece) => Math.max(most, typeof piece === "string" ? 0 : piece.depth), 0);
      open.at(-1)?.push({ depth, ...((depth <= MAX_DEPTH && call(inner)) || { text: `{{${join(inner)}}}` }) });
    } else if (index % 2 === 0 || token === "}}") open.at(-1)?.push(token);
    else if (token === "{{") open.push([]);
    else open.at(-1)?.push({ text: values[/user/i.test(token) ? "user" : "char"] ?? token, depth: 0 });
  }
  // Braces that never closed are text.
  return { text: joinTrimming(open.flatMap((pieces, level) => (level > 0 ? ["{{", ...pieces] : pieces))), varies };
}

/** The names of the macros in a text, in lower case. */
export function macrosIn(text: string): Set<string> {
  const names = text.matchAll(/\{\{\s?(\/\/|[a-z_]{1,40}(?=[\s:}]))/gi);
  return new Set(Array.from(names, ([, name = ""]) => name.toLowerCase()));
}
