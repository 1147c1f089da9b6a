import type { ReactNode } from "react";

export interface PickerOption {
  value: string;
  label: string;
  description?: string;
  face?: ReactNode;
}

export interface PickerGroup {
  label?: string;
  items: PickerOption[];
}

export const MAX_IN_A_GROUP = 60;

/** The options that hold every word, with matches in the name first. A long group is cut, but keeps the chosen one. */
export function narrow(
  groups: readonly PickerGroup[],
  query: string,
  chosen: string,
): { shown: PickerGroup[]; unlisted: number } {
  const words = query.toLowerCase().split(/\s+/);
  const holds = (text: string): boolean => words.every((word) => text.toLowerCase().includes(word));
  let unlisted = 0;
  const shown = groups.flatMap((group) => {
    const matches = group.items
      .filter(({ value, label, description = "" }) => holds(`${label} ${value} ${description} ${group.label ?? ""}`))
      .sort((a, b) => Number(holds(b.label)) - Number(holds(a.label)));
    const items = matches.filter(({ value }, index) => index < MAX_IN_A_GROUP || value === chosen);
    unlisted += matches.length - items.length;
    return items.length > 0 ? { ...group, items } : [];
  });
  return { shown, unlisted };
}
