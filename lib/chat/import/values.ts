// No app promises the shape of its export, so a field of the wrong type reads as absent.

export type Fields = Readonly<Record<string, unknown>>;

export function isFields(value: unknown): value is Fields {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function fieldsOf(value: unknown): Fields {
  return isFields(value) ? value : {};
}

export function listOf(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}

export function rowsOf(value: unknown): Fields[] {
  return listOf(value).filter(isFields);
}

export function textOf(value: unknown): string {
  return typeof value === "string" || typeof value === "number" ? String(value) : "";
}

export function hasText(text: string | undefined): boolean {
  return text !== undefined && /\S/.test(text);
}

export function paragraphs(texts: readonly (string | undefined)[]): string {
  // Not `join`, which would copy all the earlier text for each message of a long run.
  return texts.filter(hasText).reduce<string>((all, text = "") => (all ? `${all}\n\n${text}` : text), "");
}

/** Gives each key back as it is the first time, and numbered after that. */
export function distinctKeys(): (key: string) => string {
  const seen = new Map<string, number>();
  return (key) => {
    const count = seen.get(key) ?? 0;
    seen.set(key, count + 1);
    return count === 0 ? key : `${key}\n${count}`;
  };
}
