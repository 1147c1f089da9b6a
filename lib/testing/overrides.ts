import { onTestFinished } from "vitest";

/** Changes some of a module's limits until the test ends. */
export function override<T extends object>(limits: T, changes: Partial<T>): void {
  const usual = { ...limits };
  onTestFinished(() => void Object.assign(limits, usual));
  Object.assign(limits, changes);
}
