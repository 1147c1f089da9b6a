import { useEffect, useEffectEvent } from "react";

const DIRECTIONS: Record<string, 1 | -1> = { ArrowRight: 1, PageDown: 1, ArrowLeft: -1, PageUp: -1 };

/** Clickers send Page Down and Page Up, which work in a text box too. There the arrows move the caret. */
export function useClicker(enabled: boolean, onMove: (direction: 1 | -1) => void): void {
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    const { key, target, altKey, ctrlKey, metaKey, shiftKey, isComposing, repeat } = event;
    const direction = DIRECTIONS[key];
    const isTyping = target instanceof Element && target.closest("input, textarea, select") && key.startsWith("Arrow");
    if (!direction || isTyping || altKey || ctrlKey || metaKey || shiftKey || isComposing) return;
    if (document.querySelector("dialog[open]")) return;
    event.preventDefault();
    if (!repeat) onMove(direction);
  });
  useEffect(() => {
    if (!enabled) return;
    document.addEventListener("keydown", onKey);
    return () => document.removeEventListener("keydown", onKey);
  }, [enabled]);
}
