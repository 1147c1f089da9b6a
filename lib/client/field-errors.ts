import type { WireError } from "@/lib/errors";
import { inLocale, parseLocale } from "@/lib/text/locale";

type Control = HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement;

function valueAt(body: unknown, path: string[]): unknown {
  return path.reduce((value, key) => (value instanceof Object ? Reflect.get(value, key) : undefined), body);
}

/** The label of the control that is named like the field, or else of the only one that holds the refused value. */
function labelOf(key: string, value: unknown): string | undefined {
  const scope = document.activeElement?.closest("form, dialog") ?? document;
  const controls = [...scope.querySelectorAll<Control>("input, textarea, select")];
  const holding = controls.filter((control) => control.value.trim() === String(value).trim());
  const control = controls.find(({ name }) => name === key) ?? (holding.length === 1 ? holding[0] : undefined);
  return control?.labels?.[0]?.textContent?.trim() || control?.ariaLabel || undefined;
}

/** The server names a refused field by its path in `body`, such as limits.replyTokens. A person knows it by its label. */
export function inFormWords(error: WireError, body: unknown): WireError {
  const { field, reason } = error.details ?? {};
  if (typeof field !== "string" || !Array.isArray(reason)) return error;
  const path = field.split(".");
  const key = path.findLast((part) => !/^\d+$/.test(part)) ?? field;
  const name = labelOf(key, valueAt(body, path)) ?? key.replace(/_|(?=[A-Z])/g, " ").toLowerCase();
  const text = [`Correct “${name}”: ${reason[0]}.`, `请更正“${name}”：${reason[1]}。`] as const;
  return { ...error, message: inLocale(text, parseLocale(document.documentElement.lang)) };
}
