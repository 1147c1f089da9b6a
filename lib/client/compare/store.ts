import { create } from "zustand";
import type { TurnRequest } from "@/lib/agent/input";
import { toRound } from "@/lib/chat/history";
import { type Slim, slimReply, wholeReply } from "@/lib/chat/packing";
import { EMPTY_REPLY, type Reply, revive } from "@/lib/chat/reply";
import type { ModelChoice } from "@/lib/model/types";
import { DEFAULT_PERSONA } from "@/lib/persona/types";
import { newId } from "@/lib/text/ids";
import { inLocale, type Locale } from "@/lib/text/locale";
import { userTimeZone } from "../chat/request";
import { lastPersona } from "../chat/store";
import { readDraft } from "../drafts";
import { withDatabase } from "../storage/database";
import { streamReplies } from "../stream-replies";
import { ownKey, runTask, stopTask } from "../tasks";
import { type Focus, STANDARD_QUESTIONS } from "./questions";

export const MAX_COLUMNS = 4;
export const COMPARE_TASK = ownKey("compare");
const DOCUMENT = "comparison";
const SAVE_EVERY_MS = 1000;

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
  /** A standard question. It is asked without history, so that the system message is the only difference. */
  focus?: Focus;
  cells: readonly Cell[];
}

interface Comparison {
  columns: readonly Column[];
  rows: readonly Row[];
}

interface StoredComparison extends Pick<Comparison, "columns"> {
  rows: readonly (Omit<Row, "cells"> & { cells: readonly Slim<Cell>[] })[];
}

export const useComparison = create<Comparison>(() => ({
  columns: [],
  rows: [],
}));
const { getState, setState } = useComparison;

function change(next: Partial<Comparison> = {}): void {
  setState(next);
  const { columns, rows } = getState();
  const stored: StoredComparison = { columns, rows: rows.map((row) => ({ ...row, cells: row.cells.map(slimReply) })) };
  withDatabase((db) => db.put("documents", stored, DOCUMENT));
}

function withAndWithout(personaId: string, model?: ModelChoice): Column[] {
  return [
    { id: newId(), personaId: null, model },
    { id: newId(), personaId, model, draft: readDraft(personaId) !== undefined },
  ];
}

let loading: Promise<void> | undefined;

export function loadComparison(): Promise<void> {
  loading ??= withDatabase((db) => db.get("documents", DOCUMENT) as Promise<StoredComparison | undefined>).then(
    (stored) =>
      setState({
        columns: stored?.columns ?? withAndWithout(lastPersona() ?? DEFAULT_PERSONA),
        rows:
          stored?.rows.map((row) => ({ ...row, cells: row.cells.map((cell) => revive(wholeReply<Cell>(cell))) })) ?? [],
      }),
  );
  return loading;
}

export function setColumns(columns: readonly Column[]): void {
  change({ columns });
}

export async function compareWithout(personaId: string, model?: ModelChoice): Promise<void> {
  await loadComparison();
  setColumns(withAndWithout(personaId, model));
}

/** Sets a past version beside the text that is in the editor now. */
export async function compareWithVersion(personaId: string, past: PastVersion, model?: ModelChoice): Promise<void> {
  await loadComparison();
  setColumns([
    { id: newId(), personaId, model, past },
    { id: newId(), personaId, model, draft: readDraft(personaId) !== undefined },
  ]);
}

export function stopComparison(): void {
  stopTask(COMPARE_TASK);
}

/** Returns the way to undo it. */
export function clearComparison(): () => void {
  const rows = getState().rows.map((row) => ({ ...row, cells: row.cells.map(revive) }));
  stopComparison();
  change({ rows: [] });
  return () => change({ rows: [...rows, ...getState().rows] });
}

function requestFor(column: Column, row: Row): TurnRequest {
  const { rows } = getState();
  const before = row.focus
    ? []
    : rows.slice(
        0,
        rows.findIndex(({ id }) => id === row.id),
      );
  const conversation = before.slice(
    Math.max(
      0,
      before.findLastIndex(({ focus }) => focus),
    ),
  );
  const history = conversation.flatMap(({ question, cells }) =>
    toRound(
      question,
      cells.find((cell) => cell.column.id === column.id),
    ),
  );
  return {
    channel: "web",
    timeZone: userTimeZone(),
    persona: column.personaId,
    source: column.past?.source ?? (column.draft ? readDraft(column.personaId)?.source : undefined),
    model: column.model,
    messages: [...history, { role: "user", content: row.question }],
  };
}

async function fill(row: Row, columns: readonly Column[], signal: AbortSignal): Promise<void> {
  const show = (cells: readonly Cell[]): void => {
    const latest = (old: Cell): Cell => cells.find((cell) => cell.column.id === old.column.id) ?? old;
    setState(({ rows }) => ({
      rows: rows.map((old) => (old.id === row.id ? { ...old, cells: old.cells.map(latest) } : old)),
    }));
  };
  const replies = columns.map((column) => ({ ...EMPTY_REPLY, column }));
  const body = { columns: columns.map((column) => requestFor(column, row)) };
  show(replies);
  show(await streamReplies({ path: "/api/compare", body, signal, replies, onProgress: show }));
}

function whileRunning(work: (signal: AbortSignal) => Promise<void>): Promise<void> {
  return runTask(COMPARE_TASK, async (signal) => {
    const saver = setInterval(change, SAVE_EVERY_MS);
    await work(signal);
    clearInterval(saver);
    change();
  });
}

function addRow(question: string, signal: AbortSignal, focus?: Focus): Promise<void> {
  const { columns, rows } = getState();
  const row = { id: newId(), question, focus, cells: columns.map((column) => ({ ...EMPTY_REPLY, column })) };
  change({ rows: [...rows, row] });
  return fill(row, columns, signal);
}

export function askColumns(question: string): Promise<void> {
  return whileRunning((signal) => addRow(question, signal));
}

export function retryCell(row: Row, cell: Cell): Promise<void> {
  return whileRunning((signal) => fill(row, [cell.column], signal));
}

export function runStandardQuestions(locale: Locale): Promise<void> {
  return whileRunning(async (signal) => {
    for (const { text, focus } of STANDARD_QUESTIONS) {
      await addRow(inLocale(text, locale), signal, focus);
      const allFailed = getState()
        .rows.at(-1)
        ?.cells.every(({ outcome }) => outcome === "error");
      if (signal.aborted || allFailed) return;
    }
  });
}
