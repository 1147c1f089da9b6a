import type { Difference, Rate, Trial } from "./run-types";
import { differenceInterval, rateInterval, type Tally } from "./statistics";
import { checkKey } from "./suite-types";

/** A tally for each unit (a question, or a conversation) that has a judged reply. */
export type Units<Key = number> = Map<Key, Tally>;

export const NO_REPLIES: Tally = { passed: 0, judged: 0 };

export const isDecided = ({ status }: Trial): boolean => status === "pass" || status === "fail";

export function count<Key>(units: Units<Key>, unit: Key, passed: boolean): void {
  const before = units.get(unit) ?? NO_REPLIES;
  units.set(unit, { passed: before.passed + Number(passed), judged: before.judged + 1 });
}

function unitsAt<Key>(groups: Map<Key, Units>, key: Key): Units {
  const units = groups.get(key) ?? new Map();
  groups.set(key, units);
  return units;
}

/** One variant's passes, by each measure. They are sparse, since most checks belong to one question. */
export class Tallies {
  readonly overall: Units = new Map();
  /** By `checkKey`. */
  readonly byCheck = new Map<string, Units>();
  readonly byRound = new Map<number, Units>();

  add(trial: Trial, unit: number): void {
    for (const [key, pass] of new Map(trial.checks.map((result) => [checkKey(result), result.pass])))
      count(unitsAt(this.byCheck, key), unit, pass);
    if (!isDecided(trial)) return;
    count(this.overall, unit, trial.status === "pass");
    if (trial.round) count(unitsAt(this.byRound, trial.round), unit, trial.status === "pass");
  }
}

export function toRate(units: Units | undefined): Rate | null {
  const tallies = [...(units?.values() ?? [])];
  const interval = rateInterval(tallies);
  const total = (key: keyof Tally): number => tallies.reduce((sum, unit) => sum + unit[key], 0);
  return interval && { ...interval, passed: total("passed"), judged: total("judged"), questions: tallies.length };
}

/** Over the units that both sides have. */
export function toDifference<Key>(
  from: string,
  to: string,
  before: Units<Key> | undefined,
  after: Units<Key> | undefined,
): Difference | null {
  if (!before || !after) return null;
  const paired = [...before.keys()].map((unit) => after.get(unit) ?? NO_REPLIES);
  const interval = differenceInterval([...before.values()], paired);
  if (!interval) return null;
  return { from, to, ...interval, verdict: interval.low > 0 ? "higher" : interval.high < 0 ? "lower" : "unclear" };
}

/** Each variant against each that follows it. */
export function everyPair(ids: readonly string[], unitsOf: (id: string) => Units | undefined): Difference[] {
  return ids.flatMap((from, index) =>
    ids.slice(index + 1).flatMap((to) => toDifference(from, to, unitsOf(from), unitsOf(to)) ?? []),
  );
}
