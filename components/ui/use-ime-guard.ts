import { type CompositionEvent, type KeyboardEvent, useRef } from "react";

const IME_KEY_CODE = 229;
const SAME_KEYSTROKE_MS = 30;
const SAME_IME_KEYSTROKE_MS = 200;

interface ImeGuard {
  /** Spread on the field. */
  watch: { onCompositionStart(): void; onCompositionEnd(event: CompositionEvent): void };
  /** Whether the key was meant for the input method, not for us. */
  isComposing(event: KeyboardEvent): boolean;
}

/**
 * Safari ends a composition before it reports the Enter that ended it, and Chrome on macOS may report the input
 * method's key code long after. Only the time since the composition ended tells the two apart.
 */
export function useImeGuard(): ImeGuard {
  const endedAt = useRef(Number.NEGATIVE_INFINITY);
  return {
    watch: {
      onCompositionStart: () => {
        endedAt.current = Number.POSITIVE_INFINITY;
      },
      onCompositionEnd: (event) => {
        endedAt.current = event.timeStamp;
      },
    },
    isComposing: ({ nativeEvent, keyCode, timeStamp }) =>
      nativeEvent.isComposing ||
      timeStamp - endedAt.current < (keyCode === IME_KEY_CODE ? SAME_IME_KEYSTROKE_MS : SAME_KEYSTROKE_MS),
  };
}
