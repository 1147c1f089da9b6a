import { useEffect, useState } from "react";
import { create } from "zustand";
import { newId } from "@/lib/text/ids";

// The one owner of what is running in this page, and of the way to stop it. A task is known by its key.

const useTasks = create<{ own: ReadonlyMap<string, AbortController> }>(() => ({ own: new Map() }));
const { getState, setState } = useTasks;

type Work = (signal: AbortSignal) => Promise<unknown>;

const PAGE = newId();

/** A key that no other tab uses. */
export const ownKey = (name: string): string => `${name}@${PAGE}`;

export function isRunning(key: string): boolean {
  return getState().own.has(key);
}

export function useRunning(key: string): boolean {
  return useTasks(({ own }) => own.has(key));
}

export function stopTask(key: string): void {
  getState().own.get(key)?.abort();
}

/** Stops what runs under the key, and takes its place. */
export async function replaceTask(key: string, work: Work): Promise<void> {
  stopTask(key);
  const controller = new AbortController();
  setState(({ own }) => ({ own: new Map(own).set(key, controller) }));
  try {
    await work(controller.signal);
  } finally {
    setState(({ own }) => ({ own: new Map([...own].filter(([, other]) => other !== controller)) }));
  }
}

/** Does nothing while the key is taken, so a second click starts nothing. */
export async function runTask(key: string, work: Work): Promise<void> {
  if (!isRunning(key)) await replaceTask(key, work);
}

/** The key for a task that belongs to a component, and is stopped when that leaves the screen. */
export function useScreenTask(): string {
  const [key] = useState(newId);
  useEffect(() => () => stopTask(key), [key]);
  return key;
}
