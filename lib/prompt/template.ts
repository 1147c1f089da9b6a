export type Values = Readonly<Record<string, string | undefined>>;

const PLACEHOLDER = /\{\{\s*(\w+)\s*\}\}/g;

/** Names are matched in any case. Unknown braces stay as typed, and a value is never searched for more. */
export function fill(text: string, values: Values): string {
  return text.replace(PLACEHOLDER, (typed, name: string) =>
    Object.hasOwn(values, name.toLowerCase()) ? (values[name.toLowerCase()] ?? "") : typed,
  );
}

/** Fills a section's wording. A line whose value is empty is left out, and with every value empty the section is. */
export function render(template: string, values: Values): string {
  const valuesIn = (text: string): boolean[] =>
    [...text.matchAll(PLACEHOLDER)]
      .map(([, name = ""]) => name.toLowerCase())
      .filter((name) => Object.hasOwn(values, name))
      .map((name) => Boolean(values[name]?.trim()));
  const present = valuesIn(template);
  if (present.length > 0 && !present.includes(true)) return "";
  const lines = template.split("\n").filter((line) => !valuesIn(line).includes(false));
  return fill(lines.join("\n"), values).trim();
}
