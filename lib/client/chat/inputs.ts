import { readLocal, writeLocal } from "../storage/local";

// What was sent from a composer, for Up to bring back.

const KEY = "inputs";
const MAX_ENTRIES = 50;
const MAX_ENTRY_LENGTH = 10_000;

export const earlierInputs = (): string[] => readLocal<string[]>(KEY) ?? [];

export function rememberInput(text: string): void {
  if (!text.trim() || text.length > MAX_ENTRY_LENGTH) return;
  writeLocal(KEY, [...earlierInputs().filter((old) => old !== text), text].slice(-MAX_ENTRIES));
}

export function forgetInputs(texts: readonly string[]): void {
  writeLocal(
    KEY,
    earlierInputs().filter((text) => !texts.includes(text)),
  );
}
