import { type Walk, walkFrom } from "@/lib/chat/recall";
import { earlierInputs, rememberInput } from "@/lib/client/chat/inputs";
import { walkKey } from "@/lib/client/chat/unsent";
import { readLocal, writeLocal } from "@/lib/client/storage/local";

const TWO_LINES_PX = 50;

/** Notes what was sent. Gives the draft that was set aside for it, if any. */
export function endWalk(draftKey: string, sent: string): string {
  const draft = readLocal<Walk>(walkKey(draftKey))?.draft ?? "";
  writeLocal(walkKey(draftKey), undefined);
  rememberInput(sent);
  return draft;
}

/** The text for Up (-1) or Down (1), or undefined where the key should move the caret instead. */
export function stepWalk(draftKey: string, field: HTMLTextAreaElement, direction: -1 | 1): string | undefined {
  const { value, selectionStart: caret, scrollHeight } = field;
  const before = readLocal<Walk>(walkKey(draftKey));
  if (direction === 1 && before?.at === undefined) return undefined;
  const [atStart, atEnd] = [caret === 0, caret === value.length];
  const isAtEdge = value === before?.at ? atStart || atEnd : direction === 1 ? atEnd : atStart;
  if (!isAtEdge && scrollHeight > TWO_LINES_PX) return undefined;
  const { walk, text } = walkFrom(before, earlierInputs(), value, direction);
  writeLocal(walkKey(draftKey), walk);
  return text;
}
