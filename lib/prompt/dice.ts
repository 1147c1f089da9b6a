import { textKey } from "@/lib/text/ids";

/** A whole number from 0 to below `sides`. The same seed gives the same number, so a preview shows what is sent. */
export function draw(seed: string, sides: number): number {
  return Number.parseInt(textKey(`${seed}|dice`).split("-")[1] ?? "0", 36) % sides;
}

/** Reads "6", "d20" and "2d6+1", for up to 99 dice. */
export function roll(formula: string, seed: string): number | undefined {
  const [, count, sides, bonus] = /^(?:(\d\d?)?d)?(\d{1,6})([+-]\d{1,6})?$/i.exec(formula.replace(/\s/g, "")) ?? [];
  if (!Number(sides)) return undefined;
  let total = Number(bonus ?? 0);
  for (let die = 0; die < Number(count ?? 1); die++) total += 1 + draw(`${seed}|${die}`, Number(sides));
  return total;
}
