import { LANGUAGES } from "./languages";
import { z } from "./schema";

const scalar = z.union([z.string(), z.number(), z.boolean()]).transform(String);
const text = scalar.pipe(z.string().min(1).max(10_000));
const texts = z.preprocess(
  (value) =>
    typeof value === "string"
      ? value
          .split(/[,，、]/)
          .map((part) => part.trim())
          .filter(Boolean)
      : [value].flat(),
  z.array(text).min(1).max(200),
);
const whole = z.preprocess(
  (value) => (typeof value === "string" && value.trim() ? Number(value) : value),
  z.int().min(0),
);
const range = z
  .preprocess(
    (value) => (typeof value === "object" ? value : { min: value, max: value }),
    z.strictObject({ min: whole.optional(), max: whole.optional() }),
  )
  .refine(
    ({ min, max }) => (min ?? max) !== undefined && (min ?? 0) <= (max ?? Number.POSITIVE_INFINITY),
    "expected a number, or min and max",
  );

/** JavaScript's syntax, with Python's leading flags such as (?i). Throws on a bad pattern. */
export function toRegExp(pattern: string): RegExp {
  const [prefix = "", flags = ""] = /^\(\?([ims]+)\)/.exec(pattern) ?? [];
  try {
    return new RegExp(pattern.slice(prefix.length), `${flags}u`);
  } catch {
    // Unicode mode refuses escapes that people write all the time, such as \-.
    return new RegExp(pattern.slice(prefix.length), flags);
  }
}

function compiles(pattern: string): boolean {
  try {
    return Boolean(toRegExp(pattern));
  } catch {
    return false;
  }
}

/** Each kind of check, with the value that it takes. Every one also has a `not-` form. */
export const CHECK_VALUES = {
  equals: text,
  contains: text,
  icontains: text,
  "contains-any": texts,
  "contains-all": texts,
  "icontains-any": texts,
  "icontains-all": texts,
  word: z.union([text, z.array(text).min(1).max(200)]),
  "starts-with": text,
  "ends-with": text,
  regex: text.refine(compiles, "not a valid regular expression"),
  "is-json": z.undefined("takes no value; JSON schemas are not supported").optional(),
  "is-refusal": z.undefined("takes no value").optional(),
  "word-count": range,
  "sentence-count": range,
  "bullet-count": range,
  language: text.transform((code) => code.toLowerCase().split(/[-_]/)[0]).pipe(z.enum(LANGUAGES)),
  ask: text,
  "llm-rubric": text,
};

export type CheckKind = keyof typeof CHECK_VALUES;
export type CheckValue<Kind extends CheckKind> = z.output<(typeof CHECK_VALUES)[Kind]>;
export const CHECK_KINDS = Object.keys(CHECK_VALUES) as CheckKind[];

export function splitType(type: string): { kind: CheckKind | undefined; negated: boolean } {
  const name = type.replace(/^not-/, "");
  return { kind: CHECK_KINDS.find((kind) => kind === name), negated: name !== type };
}
