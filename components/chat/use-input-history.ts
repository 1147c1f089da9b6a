import { useRef } from "react";
import { readLocal, writeLocal } from "@/lib/client/storage/local";

const KEY = "inputs";
const MAX_ENTRIES = 50;
const MAX_ENTRY_LENGTH = 10_000;
const TWO_LINES_PX = 50;

interface InputHistory {
  remember(text: string): void;
  /** The text for Up (-1) or Down (1), or undefined where the key should move the caret instead. */
  step(field: HTMLTextAreaElement, direction: -1 | 1): string | undefined;
}

/** Earlier input, as in a shell. What was being typed waits at the end of the walk. */
export function useInputHistory(): InputHistory {
  const walk = useRef<{ entries: string[]; at: number }>(undefined);
  return {
    remember(text) {
      walk.current = undefined;
      if (text.length > MAX_ENTRY_LENGTH) return;
      writeLocal(KEY, [...(readLocal<string[]>(KEY) ?? []).filter((old) => old !== text), text].slice(-MAX_ENTRIES));
    },
    step({ value, selectionStart, scrollHeight }, direction) {
      if (walk.current?.entries[walk.current.at] !== value || walk.current.at === walk.current.entries.length - 1) {
        if (direction === 1 || (selectionStart > 0 && scrollHeight > TWO_LINES_PX)) return undefined;
        const entries = [...(readLocal<string[]>(KEY) ?? []), value];
        walk.current = { entries, at: entries.length - 1 };
      } else if (selectionStart > 0 && selectionStart < value.length) return undefined;
      walk.current.at = Math.max(0, walk.current.at + direction);
      return walk.current.entries[walk.current.at];
    },
  };
}
