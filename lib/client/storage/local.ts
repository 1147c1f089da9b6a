import { useCallback, useSyncExternalStore } from "react";
import { noteStorageRefusal, storageOwner } from "./health";

// Drafts and preferences. localStorage writes at once, so a reload just after a keystroke loses nothing.

const VERSION = 1;
const values = new Map<string, unknown>();
const listeners = new Set<() => void>();

function fullKey(key: string): string {
  return `soulscope:${VERSION}:${storageOwner()}:${key}`;
}

export function readLocal<T>(key: string): T | undefined {
  const name = fullKey(key);
  if (!values.has(name)) {
    try {
      values.set(name, JSON.parse(localStorage.getItem(name) ?? "null") ?? undefined);
    } catch {
      values.set(name, undefined);
    }
  }
  return values.get(name) as T | undefined;
}

export function writeLocal(key: string, value: unknown): void {
  const name = fullKey(key);
  values.set(name, value);
  try {
    if (value === undefined) localStorage.removeItem(name);
    else localStorage.setItem(name, JSON.stringify(value));
  } catch {
    noteStorageRefusal();
  }
  for (const listener of listeners) listener();
}

/** The stored keys that begin with `prefix`. */
export function localKeys(prefix: string): string[] {
  try {
    const names = Object.keys(localStorage).filter((name) => name.startsWith(fullKey(prefix)));
    return names.map((name) => name.slice(fullKey("").length));
  } catch {
    return [];
  }
}

if (typeof window !== "undefined") {
  window.addEventListener("storage", ({ key }) => {
    if (key) values.delete(key);
    for (const listener of listeners) listener();
  });
}

export function subscribeLocal(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** State that survives a reload, and that every tab shares. Undefined removes it. */
export function useLocal<T>(key: string): [T | undefined, (value: T | undefined) => void] {
  const value = useSyncExternalStore(
    subscribeLocal,
    () => readLocal<T>(key),
    () => undefined,
  );
  return [value, useCallback((next) => writeLocal(key, next), [key])];
}
