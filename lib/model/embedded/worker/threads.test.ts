import { expect, test } from "vitest";
import { parseCores, Threads } from "./threads";

function machine(cores: number, most = cores) {
  const usage = { at: 0, cores, busy: 0, own: 0 };
  const threads = new Threads(
    most,
    () => ({ ...usage }),
    () => usage.at,
  );
  return (ms: number, own: number, others: number) => {
    Object.assign(usage, { at: usage.at + ms, busy: usage.busy + ms * (own + others), own: usage.own + ms * own });
    return threads.current();
  };
}

test("takes every core, gives one up while another program needs it, and takes it back", () => {
  const after = machine(2);
  expect([after(300, 1.9, 0.1), after(300, 1.4, 0.6), after(300, 1, 1), after(300, 1, 0.05)]).toEqual([2, 1, 1, 2]);
});

test("keeps one thread however busy the machine is, and minds no load that spare cores carry", () => {
  expect(machine(8)(300, 0.2, 7.8)).toBe(1);
  expect(machine(8)(300, 5, 3)).toBe(5);
  expect(machine(16, 8)(300, 8, 6)).toBe(8);
});

test("is moved neither by a moment, nor by a long rest, nor where the system tells nothing", () => {
  expect(machine(2)(50, 1, 1)).toBe(2);
  expect(machine(2)(60_000, 0, 1)).toBe(2);
  expect(machine(2)(8000, 1.2, 0.8)).toBe(1);
  expect(machine(0, 4)(300, 4, 0)).toBe(4);
});

test("reads a list of cores", () => {
  expect([0, 1, 2, 3, 4, 8].filter(parseCores("1-3,8"))).toEqual([1, 2, 3, 8]);
});
