import type { ModelChoice } from "@/lib/model/types";
import type { ChatMessage } from "@/lib/prompt/messages";
import type { Attachment } from "./attachment-types";
import { toRound } from "./history";
import type { Reply } from "./reply";

export type Focus = "identity" | "style" | "scope" | "tokens";

/** A text that the persona once had. */
export interface PastVersion {
  source: string;
  seenAt: number;
}

export interface Column {
  /** A column that is set to something else gets a new id, and with it a history of its own. */
  id: string;
  personaId: string | null;
  draft?: boolean;
  past?: PastVersion;
  model?: ModelChoice;
}

export interface Cell extends Reply {
  column: Column;
}

export interface Row {
  id: string;
  question: string;
  attachments?: Attachment[];
  /** A standard question. It is asked without history, so that the system message is the only difference. */
  focus?: Focus;
  cells: readonly Cell[];
}

export interface Comparison {
  columns: readonly Column[];
  rows: readonly Row[];
}

/** The rows that a question after these carries: all since the last standard question, and that one. */
export function carriedBy(earlier: readonly Row[]): readonly Row[] {
  return earlier.slice(
    Math.max(
      0,
      earlier.findLastIndex(({ focus }) => focus),
    ),
  );
}

export function carriedRows(rows: readonly Row[], row: Row): readonly Row[] {
  return row.focus
    ? []
    : carriedBy(
        rows.slice(
          0,
          rows.findIndex(({ id }) => id === row.id),
        ),
      );
}

/** A column hears only of the questions that it has answered. */
export function historyOf(column: Column, carried: readonly Row[]): ChatMessage[] {
  return carried.flatMap(({ question, attachments, cells }) =>
    toRound(
      question,
      cells.find((cell) => cell.column.id === column.id),
      attachments,
    ),
  );
}

/** How many of the carried rows a cell's request lacked, and why. It is read from what was really sent. */
export function gapsIn({ sent }: Cell, carried: number): { unanswered: number; trimmed: number } {
  if (!sent) return { unanswered: 0, trimmed: 0 };
  // The question itself counts as a kept round.
  return { unanswered: Math.max(0, carried - (sent.kept - 1) - sent.dropped), trimmed: sent.dropped };
}
