import { useEffect, useMemo, useState } from "react";
import type { Experiment } from "@/lib/classroom/lesson-format";
import { useRun } from "@/lib/client/queries/runs";
import { readLocal, useLocal } from "@/lib/client/storage/local";
import { stopTask, useRunning } from "@/lib/client/tasks";
import type { RunDetail } from "@/lib/lab/run-types";
import { textKey } from "@/lib/text/ids";
import { type Cell, clearFindings, experimentTask, type Place, runExperiment, useFindings } from "./experiments";
import { offerReplies, type Recording, record, recordedCells } from "./recordings";

export interface ExperimentState {
  /** With the learner's edits; while a recording plays, as it was recorded. */
  experiment: Experiment;
  edited: Experiment | undefined;
  edit(experiment: Experiment | undefined): void;
  /** Goes back to the original, and sets the edits aside. */
  reset(): void;
  hasEarlierEdits: boolean;
  /** The edits that were set aside change places with those made since. */
  swapEdits(): void;
  cells?: Cell[];
  run?: RunDetail;
  error?: string;
  hasStarted: boolean;
  isRunning: boolean;
  /** There is a whole result on show, live or recorded. */
  isComplete: boolean;
  start(): void;
  stop(): void;
  clear(): void;
  recording: Recording | undefined;
  isReplaying: boolean;
  replay(): void;
  save(): Promise<void>;
  setRecording(recording: Recording | undefined): void;
}

/** Edits and recordings are keyed by the experiment's content, so a changed lesson never shows stale ones. */
export function useExperiment(original: Experiment, place?: Place): ExperimentState {
  const key = place ? `${place.lesson}:${textKey(JSON.stringify(original))}` : "workbench";
  const [edited, setEdited] = useLocal<Experiment>(`experiment:${key}`);
  const [earlier, setEarlier] = useLocal<Experiment>(`experiment-earlier:${key}`);
  const [recording, setRecording] = useLocal<Recording>(`recording:${key}`);
  const [wantsReplay, setWantsReplay] = useState(false);
  const findings = useFindings((all) => all[key]);
  const lab = useRun(findings?.runId);
  const isLabDone = lab.data?.status === "done" && lab.data.results.variants.some(({ rate }) => rate);
  const error = findings?.error ?? lab.data?.error?.message ?? (isLabDone ? undefined : lab.error?.message);
  const played = wantsReplay || error ? recording : undefined;
  useEffect(() => played && offerReplies(played), [played]);
  const playedCells = useMemo(() => played && recordedCells(played), [played]);

  const task = experimentTask(key);
  const isRunning = useRunning(task) || (!error && lab.data?.status === "running");
  const areCellsDone = findings?.cells?.every((cell) => cell.outcome !== "stopped") ?? false;
  const clear = (): void => {
    setWantsReplay(false);
    clearFindings(key);
  };
  return {
    experiment: played?.experiment ?? edited ?? original,
    edited,
    edit(next) {
      if (played) clear();
      setEdited(next);
    },
    reset() {
      clear();
      setEarlier(edited);
      setEdited(undefined);
    },
    hasEarlierEdits: earlier !== undefined,
    swapEdits() {
      // A toast calls this long after it was made.
      const [now, before] = [`experiment:${key}`, `experiment-earlier:${key}`].map(readLocal<Experiment>);
      if (!before) return;
      clear();
      setEarlier(now);
      setEdited(before);
    },
    cells: played ? playedCells : findings?.cells,
    run: played ? played.run : lab.data,
    error,
    hasStarted: Boolean(findings ?? played),
    isRunning,
    isComplete: Boolean(played) || (!isRunning && !error && (areCellsDone || isLabDone)),
    start() {
      setWantsReplay(false);
      runExperiment(key, edited ?? original, place);
    },
    stop: () => stopTask(task),
    clear,
    recording,
    isReplaying: Boolean(played),
    replay() {
      stopTask(task);
      setWantsReplay(true);
    },
    save: async () => findings && setRecording(await record(findings, lab.data)),
    setRecording,
  };
}
