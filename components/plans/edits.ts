import type { Plan, PlanEdit, StepRef } from "@/lib/classroom/plans/format";
import { type Entry, entriesOf } from "@/lib/client/queries/plans";

// Each finds its step anew in the plan that it is given, which another tab may have changed.

type Change = (plan: Plan) => Partial<PlanEdit>;

export const titleOf = (entry: Entry): string => ("step" in entry ? entry.step.title : entry.title);

const nameOf = (entry: Entry): string =>
  JSON.stringify([entry.lesson, titleOf(entry), "index" in entry && entry.index]);

/** The same wherever the step stands. A file written by hand may hold a step twice. */
export function keyOf(entries: readonly Entry[], entry: Entry): string {
  return nameOf(entry) + entries.filter((other) => nameOf(other) === nameOf(entry)).indexOf(entry);
}

function locate(plan: Plan, key: string): { refs: StepRef[]; at: number } {
  const entries = entriesOf(plan);
  return { refs: entries.map(({ ref }) => ref), at: entries.findIndex((entry) => keyOf(entries, entry) === key) };
}

export const moved =
  (key: string, direction: 1 | -1): Change =>
  (plan) => {
    const { refs, at } = locate(plan, key);
    if (at < 0 || !refs[at + direction]) return {};
    return { steps: refs.toSpliced(at, 1).toSpliced(at + direction, 0, ...refs.slice(at, at + 1)) };
  };

export const removed =
  (key: string): Change =>
  (plan) => {
    const { refs, at } = locate(plan, key);
    return { steps: refs.filter((_, index) => index !== at) };
  };

export const putBack =
  (key: string, { ref, position }: Entry): Change =>
  (plan) => {
    const { refs, at } = locate(plan, key);
    return at < 0 ? { steps: refs.toSpliced(position, 0, ref) } : {};
  };

export const holds = ({ steps }: Plan, lesson: string, index: number): boolean =>
  steps.some((step) => step.lesson === lesson && step.index === index);

export const added =
  (lesson: string, steps: readonly { title: string; index: number }[]): Change =>
  (plan) => {
    const fresh = steps.filter(({ index }) => !holds(plan, lesson, index));
    const refs = fresh.map(({ title, index }) => ({ lesson, step: title, number: index + 1 }));
    return { steps: [...entriesOf(plan).map(({ ref }) => ref), ...refs] };
  };

export const toggled =
  (lesson: string, step: { title: string; index: number }): Change =>
  (plan) => {
    if (!holds(plan, lesson, step.index)) return added(lesson, [step])(plan);
    const others = entriesOf(plan).filter(
      (one) => !(one.lesson === lesson && "index" in one && one.index === step.index),
    );
    return { steps: others.map(({ ref }) => ref) };
  };
