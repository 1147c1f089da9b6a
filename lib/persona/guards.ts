import { CHECK_KINDS, CHECK_VALUES, splitType } from "@/lib/text/check-kinds";
import { z } from "@/lib/text/schema";
import { foldKeys, isRecord } from "@/lib/text/yaml";

/** `checks`, `judged` and `patternCharacters` count all of a persona's guards together, since each reply meets them all. */
export const GUARD_LIMITS = {
  guards: 20,
  checks: 40,
  judged: 5,
  /** A pattern is compiled whenever the file is read, and nothing can interrupt that. */
  patternCharacters: 1000,
  examplesOnASide: 5,
  characters: 2000,
};

interface Exchange {
  question: string;
  reply: string;
}

/** As in a test set. */
export interface GuardCheck {
  type: string;
  value?: unknown;
  examples?: { pass: Exchange[]; fail: Exchange[] };
}

export interface Guard {
  rule: string;
  checks: GuardCheck[];
  /** The author's sentence, sent when both tries have failed. */
  instead: string;
}

const prose = z.union([z.string(), z.number().transform(String)], "expected text; put it in quotes");
const sentence = prose.pipe(
  z
    .string()
    .trim()
    .min(1, "expected some words")
    .max(GUARD_LIMITS.characters, `at most ${GUARD_LIMITS.characters} characters`),
);

/** A key that is not known is refused, since a misspelt one would weaken the guard unseen. */
const mapping = <Shape extends z.ZodRawShape>(shape: Shape) =>
  z.preprocess(
    (value) => {
      if (!isRecord(value)) return value;
      const entries = Object.entries(value).map(([key, inner]) => [key.toLowerCase(), inner ?? undefined]);
      // In `{value: a, b}` the second word is a key with no value, and must not just vanish.
      return Object.fromEntries(entries.map(([key, inner]) => [key, Object.hasOwn(shape, `${key}`) ? inner : null]));
    },
    z.strictObject(shape, { error: `expected the keys ${Object.keys(shape).join(", ")}` }),
  );

const side = z
  .array(mapping({ question: prose.default(""), reply: prose }))
  .max(GUARD_LIMITS.examplesOnASide, `at most ${GUARD_LIMITS.examplesOnASide} on each side`)
  .default([]);

const writtenCheck = mapping({
  type: z
    .string("expected a kind of check")
    .toLowerCase()
    .refine((type) => splitType(type).kind, `choose from ${CHECK_KINDS.join(", ")}, each also with not-`),
  value: z.unknown().optional(),
  examples: mapping({ pass: side, fail: side }).optional(),
  /** A check that was copied from a test set may name it. */
  rule: z.unknown().optional(),
});

const writtenGuard = mapping({
  rule: sentence,
  checks: z.array(writtenCheck, "expected a list of checks").min(1, "expected at least one check"),
  instead: sentence,
});

function excessOf(guards: readonly Guard[]): string | undefined {
  const checks = guards.flatMap((guard) => guard.checks);
  const ofKind = (...kinds: string[]) => checks.filter(({ type }) => kinds.includes(splitType(type).kind ?? ""));
  const { checks: most, judged, patternCharacters } = GUARD_LIMITS;
  if (checks.length > most) return `at most ${most} checks in all`;
  if (ofKind("ask", "llm-rubric").length > judged) return `at most ${judged} checks that need the judge`;
  const patterns = ofKind("regex").map(({ value }) => (typeof value === "string" ? value : ""));
  return patterns.join("").length > patternCharacters
    ? `at most ${patternCharacters} characters of regular expressions in all`
    : undefined;
}

export const guardsSchema = z
  .array(
    writtenGuard,
    "expected a list, each with rule, checks and instead; if another program reads this key, rename it",
  )
  .max(GUARD_LIMITS.guards, `at most ${GUARD_LIMITS.guards} guards`)
  .transform((guards, { issues }): Guard[] => {
    const refuse = (message: string, ...path: (string | number)[]): never => {
      issues.push({ code: "custom", message, path, input: guards });
      return z.NEVER;
    };
    const excess = excessOf(guards);
    if (excess) return refuse(excess);
    return guards.map((guard, at) => ({
      ...guard,
      checks: guard.checks.map(({ type, value, examples }, place) => {
        const { kind = "equals" } = splitType(type);
        const { data, error } = CHECK_VALUES[kind].safeParse(foldKeys(value, 1));
        if (error) return refuse(error.issues[0]?.message ?? "", at, "checks", place, "value");
        if (examples && kind !== "ask") return refuse("only ask takes examples", at, "checks", place, "examples");
        return { type, ...(data !== undefined && { value: data }), ...(examples && { examples }) };
      }),
    }));
  });

/** Such a key was ignored before there were guards, and a file that has one must go on working. */
export function hasForeignGuards(front: unknown): boolean {
  const isOurs = (item: unknown): boolean =>
    isRecord(item) && Object.keys(item).some((key) => /^(rule|checks|instead)$/i.test(key));
  const items = isRecord(front) ? [front.guards ?? []].flat() : [];
  return items.length > 0 && !items.some(isOurs);
}

/** `guard:` would pass for another program's key, and guard nothing. */
export function hasMisnamedGuards(front: unknown): boolean {
  return isRecord(front) && [front.guard].flat().some((item) => isRecord(item) && "checks" in item);
}

const squeezed = (text: string): string =>
  text
    .replace(/\n[ \t>]*/g, " ")
    .replace(/\s+/g, " ")
    .trim();

export const isSameRule = (one: string, other: string): boolean => squeezed(one) === squeezed(other);

/** Those whose rule the text no longer holds. They still hold replies back. */
export function guardsWithoutRule(guards: readonly Guard[], text: string): Guard[] {
  const whole = guards.length > 0 ? squeezed(text) : "";
  return guards.filter(({ rule }) => !whole.includes(squeezed(rule)));
}
