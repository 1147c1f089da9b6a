import { create } from "zustand";
import type { LeftOut } from "@/lib/chat/import/types";
import { readSession, writeSession } from "@/lib/client/storage/session";
import type { Fault } from "./faults";

export interface Problem {
  file: string;
  /** Some of its chats were read all the same. */
  isPartial: boolean;
  cause: Fault | { message: string };
}

export interface Report {
  added: number;
  extended: number;
  unchanged: number;
  leftOut: LeftOut;
  problems: Problem[];
  /** Why it ended before the last file did. */
  halted?: "stopped" | "storage";
}

interface ImportState {
  report: Report;
  /** While it runs. `share` is of all the chosen files, from 0 to 1. */
  progress?: { file: string; share: number };
}

export const NO_REPORT: Report = { added: 0, extended: 0, unchanged: 0, leftOut: {}, problems: [] };

export const useImport = create<ImportState>(() => ({ report: NO_REPORT }));

export function setProgress(progress: ImportState["progress"]): void {
  if (progress?.file !== useImport.getState().progress?.file) writeSession("import", progress?.file);
  useImport.setState({ progress });
}

/** The file that this tab was importing when it was reloaded. It is given once. */
export function takeBrokenImport(): string | undefined {
  if (useImport.getState().progress) return undefined;
  const file = readSession("import");
  writeSession("import", undefined);
  return file;
}
