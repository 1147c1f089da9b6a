import { readFileSync } from "node:fs";
import { cpus } from "node:os";

/** The system counts in steps of 10 ms or more, so a shorter look is noise. */
const MIN_WINDOW_MS = 250;
/** An average over a longer time says little about now. */
const MAX_WINDOW_MS = 5000;
/** Threads wait for each other, so all stall while one is displaced. From this share of a core on, it is given up. */
const TOLERATED_LOAD = 0.4;

/** Running totals, in milliseconds. */
export interface Usage {
  at: number;
  cores: number;
  /** Of all programs, on the cores that we may use. */
  busy: number;
  own: number;
}

/** Reads a list such as "0-3,8". */
export function parseCores(list: string): (core: number) => boolean {
  const ranges = list.split(",").map((range) => range.split("-").map(Number));
  return (core) => ranges.some(([first = 0, last = first]) => core >= first && core <= last);
}

function allowedCores(): (core: number) => boolean {
  try {
    const list = /^Cpus_allowed_list:\s*(\S+)/m.exec(readFileSync("/proc/self/status", "utf8"))?.[1];
    if (list) return parseCores(list);
  } catch {
    // Only Linux has the file.
  }
  return () => true;
}

function systemMeter(): () => Usage {
  const isAllowed = allowedCores();
  return () => {
    const times = cpus().flatMap(({ times }, core) => (isAllowed(core) ? times : []));
    const busy = times.reduce((sum, { user, nice, sys, irq }) => sum + user + nice + sys + irq, 0);
    const { user, system } = process.cpuUsage();
    return { at: performance.now(), cores: times.length, busy, own: (user + system) / 1000 };
  };
}

/** Gives the model the cores that other programs, other models among them, leave free. */
export class Threads {
  private count: number;
  private last: Usage;

  constructor(
    readonly most: number,
    private readonly measure: () => Usage = systemMeter(),
    private readonly clock: () => number = () => performance.now(),
  ) {
    this.count = most;
    this.last = measure();
  }

  current(): number {
    if (this.clock() - this.last.at < MIN_WINDOW_MS) return this.count;
    const [before, now] = [this.last, this.measure()];
    this.last = now;
    const window = now.at - before.at;
    const own = now.own - before.own;
    // A long window in which we worked is one slow step, which is just when to give way.
    if (now.cores === 0 || (window > MAX_WINDOW_MS && own < window / 2)) return this.count;
    const free = now.cores - (now.busy - before.busy - own) / window;
    this.count = Math.max(1, Math.min(this.most, Math.floor(free + TOLERATED_LOAD)));
    return this.count;
  }
}
