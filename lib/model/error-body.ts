// Servers put the reason for an error in many places, and a relay wraps its upstream's whole answer in its own.

const MAX_DEPTH = 8;
const MAX_CHARS = 4000;
const MAX_LISTED = 5;

type Fields = Record<string, unknown>;

const isFields = (value: unknown): value is Fields => typeof value === "object" && value !== null;

function parsed(text: string): unknown {
  if (!/^\s*[[{]/.test(text)) return undefined;
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** A validator's path to the field, such as ["body", "stream_options"]. */
const placeOf = ({ loc }: Fields): string =>
  Array.isArray(loc) ? loc.filter((step) => step !== "body" && !isFields(step)).join(".") : "";

interface Reason {
  words: string;
  param: string;
}

/** The innermost reasons. An upstream's own says more than a relay's "Provider returned error". */
function reasons(value: unknown, depth = 0): Reason[] {
  if (depth > MAX_DEPTH) return [];
  if (typeof value === "string") {
    const inner = reasons(parsed(value), depth + 1);
    return inner.length > 0 || !value.trim() ? inner : [{ words: value, param: "" }];
  }
  if (Array.isArray(value)) return value.slice(0, MAX_LISTED).flatMap((item) => reasons(item, depth + 1));
  if (!isFields(value)) return [];
  const { error, errors, metadata, message, detail, msg, error_description, error_msg, param } = value;
  const raw = isFields(metadata) ? metadata.raw : undefined;
  // Beside a message, a string in `error` is only the status's name, such as "Bad Request".
  const [nested, title] = typeof error === "string" ? [undefined, error] : [error, undefined];
  const listed = Array.isArray(detail) ? detail : undefined;
  const place = placeOf(value);
  for (const candidate of [raw, nested, listed, message, detail, msg, errors, error_description, error_msg, title]) {
    const found = reasons(candidate, depth + 1);
    if (found.length === 0) continue;
    return found.map((one) => ({
      words: place ? `${place}: ${one.words}` : one.words,
      param: one.param || place || (typeof param === "string" ? param : ""),
    }));
  }
  return [];
}

export function reasonOf(body: unknown): string {
  return [...new Set(reasons(body).map(({ words }) => words))].join("; ").slice(0, MAX_CHARS);
}

export function paramsOf(body: unknown): string[] {
  return reasons(body).flatMap(({ param }) => param || []);
}

/** All that it says, codes included, but not the request that a validator echoes: that may hold any words at all. */
export function factsOf(body: unknown): string {
  const rest = JSON.stringify(body ?? "", (key, value: unknown) =>
    key === "input" || key === "body" ? undefined : value,
  );
  return `${reasonOf(body)}\n${rest.slice(0, MAX_CHARS)}`;
}
