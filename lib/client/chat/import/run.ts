import { countInto, LEFT_OUT_KINDS } from "@/lib/chat/import/types";
import { offline, toWireError } from "@/lib/client/api";
import { useStorageHealth } from "@/lib/client/storage/health";
import { tabKey } from "@/lib/client/tabs";
import { isRunning, runTask, stopTask } from "@/lib/client/tasks";
import { parseLocale } from "@/lib/text/locale";
import { type Added, addChats } from "../add-chats";
import { type ExportReader, openReader } from "./in-worker";
import type { Batch } from "./read-export";
import { NO_REPORT, type Problem, type Report, setProgress, useImport } from "./state";

/** The files of the running import. Those that are chosen meanwhile join it. */
let queue: File[] = [];

function amend(change: (report: Report) => Partial<Report>): void {
  useImport.setState(({ report }) => ({ report: { ...report, ...change(report) } }));
}

/** Another app's chat always has the same id, so the search for it under other ids is spared. */
async function store({ chats, archive }: Batch): Promise<Added | undefined> {
  if (!archive) return chats.length > 0 ? addChats(chats, { byIdAlone: true }) : undefined;
  const { importArchive } = await import("../import-archive").catch(() => Promise.reject(offline()));
  const before = await addChats(chats, { byIdAlone: true });
  const own = await importArchive(archive);
  for (const kind of ["added", "extended", "unchanged"] as const) own[kind] += before[kind];
  return own;
}

function count(batch: Batch, stored: Added | undefined): void {
  amend((report) => {
    const leftOut = { ...report.leftOut };
    for (const kind of LEFT_OUT_KINDS) countInto(leftOut)(kind, batch.leftOut[kind] ?? 0);
    return {
      leftOut,
      added: report.added + (stored?.added ?? 0),
      extended: report.extended + (stored?.extended ?? 0),
      unchanged: report.unchanged + (stored?.unchanged ?? 0),
    };
  });
}

function showProgress(file: File, share: number): void {
  const bytes = (files: readonly File[]): number => files.reduce((sum, { size }) => sum + size, 0);
  const read = bytes(queue.slice(0, queue.indexOf(file))) + share * file.size;
  setProgress({ file: file.name, share: read / (bytes(queue) || 1) });
}

/** Gives the id of the file's first chat. */
async function importFile(file: File, reader: ExportReader, signal: AbortSignal): Promise<string | undefined> {
  let firstId: string | undefined;
  let cause: Problem["cause"] | undefined;
  showProgress(file, 0);
  try {
    let isWhole = false;
    for await (const batch of reader.read(file, parseLocale(document.documentElement.lang))) {
      const stored = await store(batch);
      firstId ??= stored?.ids[0];
      [cause, isWhole] = [batch.fault, Boolean(batch.isLast)];
      count(batch, stored);
      showProgress(file, batch.share);
      // From here on, chats would only pile up in memory.
      if (stored && useStorageHealth.getState().refused) {
        amend(() => ({ halted: "storage" }));
        break;
      }
    }
    if (!isWhole && signal.aborted) amend(({ halted }) => ({ halted: halted ?? "stopped" }));
  } catch (error) {
    cause = { message: toWireError(error).message };
  }
  const problem = cause && { file: file.name, isPartial: firstId !== undefined, cause };
  if (problem) amend(({ problems }) => ({ problems: [...problems, problem] }));
  return firstId;
}

export function stopImport(): void {
  stopTask(tabKey("import"));
}

/**
 * `show` is given the first chat before the report appears. Resolves to the report at the end, or at once to undefined
 * if the files joined a running import.
 */
export async function importFiles(files: File[], show: (chatId: string) => Promise<void>): Promise<Report | undefined> {
  if (isRunning(tabKey("import"))) return void queue.push(...files);
  queue = [...files];
  useImport.setState({ report: NO_REPORT });
  await runTask(tabKey("import"), async (signal) => {
    const reader = openReader(signal);
    let firstId: string | undefined;
    try {
      for (const file of queue) {
        const id = await importFile(file, reader, signal);
        firstId ??= id;
        if (firstId && file === queue.at(-1)) await show(firstId);
        if (useImport.getState().report.halted) break;
      }
    } finally {
      reader.close();
      queue = [];
      setProgress(undefined);
    }
  });
  return useImport.getState().report;
}
