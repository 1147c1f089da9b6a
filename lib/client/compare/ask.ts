import type { TurnRequest } from "@/lib/agent/input";
import type { Attachment } from "@/lib/chat/attachment-types";
import { questionMessage } from "@/lib/chat/attachments";
import { type Cell, type Column, carriedRows, historyOf, type Row } from "@/lib/chat/comparison";
import { EMPTY_REPLY } from "@/lib/chat/reply";
import { newId } from "@/lib/text/ids";
import type { Locale } from "@/lib/text/locale";
import type { Reader } from "../attachments/room";
import { beyondOneBody, userTimeZone } from "../chat/request";
import { streamReplies } from "../stream-replies";
import { runTask } from "../tasks";
import { questionsFor, type StandardQuestion, sourceOf } from "./questions";
import { compareTask } from "./saved";
import { changeComparison, useComparison } from "./store";

const SAVE_EVERY_MS = 1000;
const { getState, setState } = useComparison;

export const readerOf = (column: Column): Reader => ({
  persona: column.personaId,
  source: sourceOf(column),
  model: column.model,
});

function requestFor(column: Column, row: Row): TurnRequest {
  const rounds = carriedRows(getState().rows, row)
    .map((one) => historyOf(column, [one]))
    .filter((round) => round.length > 0);
  const earlierRounds = beyondOneBody(rounds, (round) => round, row.attachments, row.cells.length);
  return {
    channel: "web",
    timeZone: userTimeZone(),
    ...readerOf(column),
    earlierRounds: earlierRounds || undefined,
    messages: [...rounds.slice(earlierRounds).flat(), questionMessage(row.question, row.attachments)],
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
  return runTask(compareTask(), async (signal) => {
    const saver = setInterval(changeComparison, SAVE_EVERY_MS);
    await work(signal);
    clearInterval(saver);
    await changeComparison();
  });
}

function addRow(asked: Omit<Row, "id" | "cells">, signal: AbortSignal): Promise<void> {
  const { columns, rows } = getState();
  const row = { id: newId(), ...asked, cells: columns.map((column) => ({ ...EMPTY_REPLY, column })) };
  changeComparison({ rows: [...rows, row] });
  return fill(row, columns, signal);
}

export function askColumns(question: string, attachments: Attachment[] = []): Promise<void> {
  return whileRunning((signal) => addRow({ question, ...(attachments.length > 0 && { attachments }) }, signal));
}

export function askStandard({ text, focus }: StandardQuestion): Promise<void> {
  return whileRunning((signal) => addRow({ question: text, focus }, signal));
}

export function retryCell(row: Row, cell: Cell): Promise<void> {
  return whileRunning((signal) => fill(row, [cell.column], signal));
}

export function runStandardQuestions(locale: Locale): Promise<void> {
  return whileRunning(async (signal) => {
    for (const { text, focus } of await questionsFor(getState().columns, locale)) {
      if (signal.aborted) return;
      await addRow({ question: text, focus }, signal);
      const allFailed = getState()
        .rows.at(-1)
        ?.cells.every(({ outcome }) => outcome === "error");
      if (allFailed) return;
    }
  });
}
