import { useEffect, useState } from "react";
import { create } from "zustand";
import { newId } from "@/lib/text/ids";

import { hearTabs, tabId, tellTabs } from "./tabs";

// The one owner of what is running, in this tab and in the others, and of the way to stop it. A task is known by its key.

const ROLL_CALL_MS = 2000;
const MISSED_CALLS = 2;

interface Tasks {
  own: ReadonlyMap<string, AbortController>;
  /** The keys of each other tab's tasks. */
  others: Readonly<Record<string, readonly string[]>>;
}

const useTasks = create<Tasks>(() => ({ own: new Map(), others: {} }));
const { getState, setState } = useTasks;

type Work = (signal: AbortSignal) => Promise<unknown>;

const holds = ({ own, others }: Tasks, key: string): boolean =>
  own.has(key) || Object.values(others).some((keys) => keys.includes(key));

export function isRunning(key: string): boolean {
  return holds(getState(), key);
}

export function useRunning(key: string): boolean {
  return useTasks((tasks) => holds(tasks, key));
}

export function stopTask(key: string): void {
  const own = getState().own.get(key);
  if (own) own.abort();
  else if (isRunning(key)) tellTabs("stop", key);
}

function announce(tasks = [...getState().own.keys()]): void {
  tellTabs("present", { tab: tabId(), tasks });
}

function setOwn(own: Tasks["own"]): void {
  setState({ own });
  announce();
}

/** Stops what runs under the key, and takes its place. */
export async function replaceTask(key: string, work: Work): Promise<void> {
  stopTask(key);
  const controller = new AbortController();
  setOwn(new Map(getState().own).set(key, controller));
  try {
    await work(controller.signal);
  } finally {
    setOwn(new Map([...getState().own].filter(([, other]) => other !== controller)));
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

let hasJoined = false;

/** Starts to tell the other tabs of this one's tasks, and to follow theirs. */
export function joinTabs(): void {
  if (hasJoined) return;
  hasJoined = true;
  /** For each tab that has tasks, the roll calls since it last answered. One that crashed says no goodbye. */
  const missed = new Map<string, number>();
  const note = (tab: string, tasks: readonly string[]): void => {
    if (tasks.length > 0) missed.set(tab, 0);
    else missed.delete(tab);
    setState(({ others }) => ({ others: { ...others, [tab]: tasks } }));
  };
  hearTabs("present", ({ tab, tasks }) => note(tab, tasks));
  hearTabs("rollCall", () => announce());
  hearTabs("stop", (key) => getState().own.get(key)?.abort());
  window.addEventListener("pagehide", () => announce([]));
  setInterval(() => {
    for (const [tab, calls] of missed) {
      if (calls < MISSED_CALLS) missed.set(tab, calls + 1);
      else note(tab, []);
    }
    if (missed.size > 0) tellTabs("rollCall", null);
  }, ROLL_CALL_MS);
  announce();
  tellTabs("rollCall", null);
}
