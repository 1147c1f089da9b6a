import { useMemo } from "react";
import { type Pending, useHeld } from "@/lib/client/attachments/held";
import { type Entry, type Plan, planFor } from "@/lib/client/attachments/plan";
import { type Reader, useRoom } from "@/lib/client/attachments/room";
import { useDebounced } from "@/lib/client/use-debounced";

const TYPING_PAUSE_MS = 300;

export interface LivePlan extends Plan {
  model?: string;
  /** Listed, but no longer in the browser's storage. */
  lost: Pending[];
  isLoading: boolean;
  /** The plan for the text as it is sent, which may be a keystroke further. */
  planNow(): Plan;
}

export function usePlan(items: readonly Pending[], text: string, readers: readonly Reader[]): LivePlan {
  const contents = useHeld(items);
  const files = items.flatMap(({ id }): [string, string][] => {
    const attachment = contents[id]?.attachment;
    return attachment?.kind === "text" ? [[id, attachment.text]] : [];
  });
  const { tokens, blind, model, isUnknown, scales } = useRoom(items.length > 0 ? readers : [], files);
  const scalesById = JSON.stringify(Object.fromEntries(files.map(([id], at) => [id, scales[at]])));
  const entries = useMemo(() => {
    const scaleOf: Record<string, number> = JSON.parse(scalesById);
    return items.flatMap((item): Entry[] => {
      const held = contents[item.id];
      return held ? [{ item, held, scale: scaleOf[item.id] ?? 1 }] : [];
    });
  }, [items, contents, scalesById]);
  const question = useDebounced(text, TYPING_PAUSE_MS);
  const limits = useMemo(() => ({ tokens, blind, columns: readers.length }), [tokens, blind, readers.length]);
  const plan = useMemo(() => planFor(entries, question, limits), [entries, question, limits]);
  return {
    ...plan,
    model,
    lost: items.filter(({ id }) => contents[id] === null),
    isLoading: isUnknown || items.some(({ id }) => contents[id] === undefined),
    planNow: () => planFor(entries, text, limits),
  };
}
