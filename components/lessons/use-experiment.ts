import { useEffect, useEffectEvent, useMemo, useState } from "react";
import type { Experiment } from "@/lib/classroom/lesson-format";
import { stagesOf } from "@/lib/classroom/lesson-requests";
import { useTeaching } from "@/lib/client/queries/classes";
import { useRun } from "@/lib/client/queries/runs";
import { readLocal, useLocal, writeLocal } from "@/lib/client/storage/local";
import { stopTask, useRunning } from "@/lib/client/tasks";
import type { RunDetail } from "@/lib/lab/run-types";
import {
  areWhole,
  type Cell,
  clearFindings,
  experimentKey,
  experimentTask,
  type Place,
  runExperiment,
  useFindings,
} from "./experiments";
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
  /** As it was sent for the result on show. */
  sent?: Experiment;
  hasStarted: boolean;
  /** The cells are those of each stage in turn. */
  isStaged: boolean;
  /** A presentation has yet to run the stages. */
  lacksStages: boolean;
  isRunning: boolean;
  /** There is a whole result on show, live or recorded. */
  isComplete: boolean;
  /** `staged` runs each stage, where there are any. By default it runs as it did last. */
  start(staged?: boolean): void;
  stop(): void;
  clear(): void;
  recording: Recording | undefined;
  isReplaying: boolean;
  replay(): void;
  save(): Promise<void>;
  setRecording(recording: Recording | undefined): void;
}

const listOf = (experiment: Experiment) => (experiment.kind === "workbench" ? experiment.messages : []);
const lengthOf = (experiment: Experiment): number => listOf(experiment).length;
const widthOf = (experiment: Experiment): number => (experiment.kind === "workbench" ? 1 : experiment.columns.length);
const keyOfList = (experiment: Experiment): string =>
  JSON.stringify(listOf(experiment).map(({ role, content, off }) => [role, content, Boolean(off)]));
const isSameList = (one: Experiment, other: Experiment): boolean => keyOfList(one) === keyOfList(other);

export function useExperiment(original: Experiment, place?: Place, presenting = false): ExperimentState {
  const key = place ? experimentKey(place, original) : "workbench";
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
  const areCellsDone = findings !== undefined && areWhole(findings);
  const clear = (): void => {
    setWantsReplay(false);
    clearFindings(key);
  };
  const reset = (): void => {
    const now = readLocal<Experiment>(`experiment:${key}`);
    clear();
    if (now) setEarlier(now);
    setEdited(undefined);
  };

  // What was changed or run for one class is set aside for the next.
  const [classId] = useTeaching();
  const meetClass = useEffectEvent((id: string) => {
    const last = readLocal<string>(`experiment-class:${key}`);
    if (last && last !== id) reset();
    writeLocal(`experiment-class:${key}`, id);
  });
  const isInLesson = place !== undefined && !place.draft;
  useEffect(() => {
    if (classId && isInLesson) meetClass(classId);
  }, [classId, isInLesson]);

  // A presentation makes the cut itself, so it begins with the list whole.
  const restore = useEffectEvent(() => {
    const now = readLocal<Experiment>(`experiment:${key}`);
    const whole = now?.kind === "workbench" && stagesOf(now)?.[0];
    if (whole) setEdited(isSameList(whole, original) ? undefined : whole);
  });
  useEffect(() => {
    if (presenting) restore();
  }, [presenting]);

  const current = edited ?? original;
  // Once messages are added or removed, the numbers mean others.
  const fitsStages = stagesOf(current) !== undefined && lengthOf(current) === lengthOf(original);
  return {
    experiment: played?.experiment ?? (findings?.staged ? findings.experiment : current),
    edited,
    edit(next) {
      if (played || findings?.staged) clear();
      setEdited(next);
    },
    reset,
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
    sent: (played ?? findings)?.experiment,
    hasStarted: Boolean(findings ?? played),
    isStaged: played ? (playedCells?.length ?? 0) > widthOf(original) : Boolean(findings?.staged),
    lacksStages: presenting && fitsStages && !findings?.staged && !played,
    isRunning,
    isComplete: Boolean(played) || (!isRunning && !error && (areCellsDone || isLabDone)),
    start(staged = Boolean(findings?.staged)) {
      setWantsReplay(false);
      runExperiment(key, current, place, staged && fitsStages);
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
