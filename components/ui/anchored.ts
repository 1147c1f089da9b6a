import type { KeyboardEvent } from "react";

// A menu's or picker's trigger is plain markup that Base UI does not know, so that the library can load late.

export interface Anchored {
  anchor: HTMLElement;
  onClose(): void;
}

/** All outside an open dialog is inert, so a popup goes inside it. */
export function layerOf(anchor: HTMLElement): HTMLElement {
  return anchor.closest("dialog") ?? document.body;
}

export const PLACEMENT = { positionMethod: "fixed", sideOffset: 4, collisionPadding: 8, className: "z-50" } as const;

export function backToAnchor({ anchor, onClose }: Anchored): void {
  anchor.focus({ preventScroll: true });
  onClose();
}

/** For the root's `onOpenChange`. A press on the trigger is left to the trigger, which would otherwise reopen. */
export function dismissal({ anchor, onClose }: Anchored): (open: boolean, details: { event: Event }) => void {
  return (open, { event }) => {
    const target = event instanceof FocusEvent ? event.relatedTarget : event.target;
    if (!open && !(target instanceof Node && anchor.contains(target))) onClose();
  };
}

/** Escape closes the popup and not a dialog around it, and Tab goes on from the trigger. */
export function leaveByKey(popup: Anchored): (event: KeyboardEvent) => void {
  return (event) => {
    if (event.nativeEvent.isComposing || (event.key !== "Escape" && event.key !== "Tab")) return;
    event.stopPropagation();
    if (event.key === "Escape") event.preventDefault();
    backToAnchor(popup);
  };
}
