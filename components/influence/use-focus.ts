import { useCallback, useEffect, useState } from "react";
import type { Point } from "./editor-link";

/** What is being explained: a word of the reply, or a line of the prompt. */
export type Focus = { word: number; line?: undefined } | { line: number; word?: undefined; inEditor?: boolean };

/** On its way to a button the pointer crosses other words and lines. Only one on which it rests is kept. */
const REST_MS = 400;

const isSame = (a: Focus | null, b: Focus | null): boolean => a?.word === b?.word && a?.line === b?.line;

export function useFocus(): [Focus | null, Point<Focus>] {
  const [kept, keep] = useState<Focus | null>(null);
  const [passing, pass] = useState<Focus | null>(null);
  useEffect(() => {
    if (!passing) return;
    const timer = setTimeout(() => keep(passing), REST_MS);
    return () => clearTimeout(timer);
  }, [passing]);
  const point = useCallback<Point<Focus>>((focus, firm) => {
    if (firm && focus) keep(focus);
    pass((old) => (firm ? null : isSame(old, focus) ? old : focus));
  }, []);
  return [passing ?? kept, point];
}
