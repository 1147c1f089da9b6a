import { storageOwner } from "./health";

// What one tab remembers across a reload. It only points at things that are kept elsewhere, so a refusal loses nothing.

const fullKey = (key: string): string => `soulscope:${storageOwner()}:${key}`;

export function readSession(key: string): string | undefined {
  try {
    return sessionStorage.getItem(fullKey(key)) ?? undefined;
  } catch {
    return undefined;
  }
}

export function writeSession(key: string, value: string | undefined): void {
  try {
    if (value === undefined) sessionStorage.removeItem(fullKey(key));
    else sessionStorage.setItem(fullKey(key), value);
  } catch {
    // After a reload, the tab starts as a new one would.
  }
}
