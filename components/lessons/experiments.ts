import { create } from "zustand";
import type { RequestEvent } from "@/lib/agent/events";
import { EMPTY_REPLY, type Reply } from "@/lib/chat/reply";
import type { ColumnsExperiment, Experiment, LabExperiment, WorkbenchExperiment } from "@/lib/classroom/lesson-format";
import { requestsFor, type Stage, stagesOf } from "@/lib/classroom/lesson-requests";
import { toWireError } from "@/lib/client/api";
import { startRun } from "@/lib/client/queries/runs";
import { streamReplies } from "@/lib/client/stream-replies";
import { tabKey } from "@/lib/client/tabs";
import { replaceTask, stopTask } from "@/lib/client/tasks";

const MINUTE_MS = 60_000;

export interface Cell extends Reply {
  /** In a cache experiment, the request that went first. */
  earlier?: RequestEvent;
}

/** What running an experiment has given so far. It outlives its step, so going back shows it again. */
export interface Findings {
  startedAt: number;
  /** As it was sent, with the learner's edits. */
  experiment: Experiment;
  /** The cells are those of each stage in turn. */
  staged?: boolean;
  cells?: Cell[];
  runId?: string;
  error?: string;
}

/** Where an experiment stands in its lesson, for a guard, which the server reads from the file. */
export interface Place {
  lesson: string;
  step: number;
}

export const useFindings = create<Record<string, Findings | undefined>>(() => ({}));

export const isWithheld = ({ error }: Reply): boolean => error?.code === "withheld";

export const experimentTask = (key: string): string => tabKey(`experiment:${key}`);

export function clearFindings(key: string): void {
  stopTask(experimentTask(key));
  useFindings.setState({ [key]: undefined });
}

async function runColumns(
  experiment: ColumnsExperiment | WorkbenchExperiment,
  place: Place | undefined,
  signal: AbortSignal,
  show: (cells: Cell[]) => void,
): Promise<Cell[]> {
  const columns = requestsFor(experiment, new Date());
  const send = (path: string, body: object, replies: Cell[]): Promise<Cell[]> => {
    show(replies);
    return streamReplies({ path, body, signal, replies, onProgress: (cells) => show([...cells]) });
  };
  const blank = columns.map(() => EMPTY_REPLY);
  if (experiment.kind === "guard" && place) {
    const body = { step: place.step, question: experiment.question };
    return send(`/api/lessons/${encodeURIComponent(place.lesson)}/guard`, body, blank);
  }
  const first = await send("/api/compare", { columns }, blank);
  if (experiment.kind !== "cache" || signal.aborted || first.some(({ error }) => error)) return first;
  const again = first.map(({ requests }) => ({ ...EMPTY_REPLY, earlier: requests?.[0] }));
  return send("/api/compare", { columns: requestsFor(experiment, new Date(Date.now() + MINUTE_MS)) }, again);
}

/** One after the other, so that the model has just read what a second list leaves out. */
async function runStages(stages: Stage[], signal: AbortSignal, show: (cells: Cell[]) => void): Promise<Cell[]> {
  const done: Cell[] = [];
  for (const stage of stages) {
    done.push(...(await runColumns(stage, undefined, signal, (cells) => show([...done, ...cells]))));
    if (signal.aborted || done.some(({ error }) => error)) break;
  }
  return done;
}

async function runInLab({ suite, samples, max_tokens, temperature, columns }: LabExperiment): Promise<string> {
  const variants = columns.map(({ label, system }, index) =>
    system
      ? { persona: `lesson-${index + 1}`, source: `---\nname: ${JSON.stringify(label)}\n---\n${system}` }
      : { persona: null },
  );
  return (await startRun({ suite, samples, max_tokens, temperature, quick: true, variants })).id;
}

export function runExperiment(key: string, experiment: Experiment, place?: Place, staged = false): Promise<void> {
  const stages = staged ? stagesOf(experiment) : undefined;
  let findings: Findings = { startedAt: Date.now(), experiment: stages?.at(-1) ?? experiment, staged: Boolean(stages) };
  useFindings.setState({ [key]: findings });
  const update = (change: Partial<Findings>): void => {
    // They have been cleared, or a later run has taken their place.
    if (useFindings.getState()[key] !== findings) return;
    findings = { ...findings, ...change };
    useFindings.setState({ [key]: findings });
  };
  return replaceTask(experimentTask(key), async (signal) => {
    try {
      if (experiment.kind === "lab") return update({ runId: await runInLab(experiment) });
      const show = (cells: Cell[]): void => update({ cells });
      const cells = await (stages ? runStages(stages, signal, show) : runColumns(experiment, place, signal, show));
      update({ cells, error: cells.find((cell) => cell.error && !isWithheld(cell))?.error?.message });
    } catch (error) {
      update({ error: toWireError(error).message });
    }
  });
}
