import type { HTMLAttributes } from "react";

/** Lets the keyboard reach a box that scrolls sideways. A group, since each landmark would need a name of its own. */
export function scrollable(label: string): HTMLAttributes<HTMLElement> {
  return { role: "group", "aria-label": label, tabIndex: 0 };
}
