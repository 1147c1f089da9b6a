import type { KeyboardEvent } from "react";
import { useMedia } from "@/components/ui/use-media";

export function isEnter(event: KeyboardEvent): boolean {
  return event.key === "Enter" || (event.key === "Process" && event.code.endsWith("Enter"));
}

interface EnterKey {
  hint: "enter" | "send";
  sends(event: KeyboardEvent): boolean;
}

/** A touch keyboard has no Shift+Enter, so there Enter makes a new line. Ctrl+Enter or ⌘Enter sends everywhere. */
export function useEnter(): EnterKey {
  const isTouch = useMedia("(pointer: coarse)");
  return {
    hint: isTouch ? "enter" : "send",
    sends: (event) => isEnter(event) && !event.shiftKey && (!isTouch || event.ctrlKey || event.metaKey),
  };
}
