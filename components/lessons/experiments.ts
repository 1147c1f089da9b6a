import { create } from "zustand";
import type { RequestEvent } from "@/lib/agent/events";
import { EMPTY_REPLY, type Reply } from "@/lib/chat/reply";
import type { ColumnsExperiment, Experiment, LabExperiment, WorkbenchExperiment } from "@/lib/classroom/lesson-format";
import { asWritten, requestsFor, type Stage, stagesOf } from "@/lib/classroom/lesson-requests";
import { api, toWireError } from "@/lib/client/api";
import { startRun } from "@/lib/client/queries/runs";
import { streamReplies } from "@/lib/client/stream-replies";
import { tabKey } from "@/lib/client/tabs";
import { replaceTask, stopTask } from "@/lib/client/tasks";
import { textKey } from "@/lib/text/ids";
import { type Tracing, traceCells } from "./tracing";

const MINUTE_MS = 60_000;

export interface Cell extends Reply {
  /** In a cache experiment, the request that went first. */
  earlier?: RequestEvent;
  /** In a tally, whether it passed each check. Null is one that its being cut short leaves open. */
  marks?: (boolean | null)[];
  /** In a `why` experiment. */
  tracing?: Tracing;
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

/** Where an experiment stands in its lesson, for the checks that the server reads from the file. */
export interface Place {
  lesson: string;
  step: number;
  /** It is a preview of unsaved text: it touches no class, and its checks travel with the request. */
  draft?: true;
}

export const useFindings = create<Record<string, Findings | undefined>>(() => ({}));

export const isWithheld = ({ error }: Reply): boolean => error?.code === "withheld";

/** Nothing was stopped half way: no reply, no tracing and no tally. */
export function areWhole({ experiment, cells }: Findings): boolean {
  if (!cells || cells.some(({ outcome }) => outcome === "stopped" || outcome === "streaming")) return false;
  if (experiment.kind === "why") return cells.every(({ tracing }) => tracing?.isDone);
  if (experiment.kind !== "tally") return true;
  return cells.filter(({ marks }) => marks).length === experiment.times * experiment.columns.length;
}

export const experimentTask = (key: string): string => tabKey(`experiment:${key}`);

/** By the experiment's content, so a changed lesson never shows stale edits, findings or recordings. */
export const experimentKey = ({ lesson }: Place, experiment: Experiment): string =>
  `${lesson}:${textKey(JSON.stringify(experiment))}`;

function stepRequest({ lesson, step, draft }: Place, experiment: ColumnsExperiment): { path: string; body: object } {
  const path = `/api/lessons/${draft ? "draft" : encodeURIComponent(lesson)}/${experiment.kind}`;
  return { path, body: { step, experiment: draft && asWritten(experiment) } };
}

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
    const { path, body } = stepRequest(place, experiment);
    return send(path, { ...body, question: experiment.question }, blank);
  }
  const first = await send("/api/compare", { columns }, blank);
  if (signal.aborted || first.some(({ error }) => error)) return first;
  if (experiment.kind === "why") return traceCells(first, signal, show);
  if (experiment.kind === "tally" && place) {
    // The checks are all that is read of it, and an edit may have left a column's text blank.
    const { path, body } = stepRequest(place, { ...experiment, columns: [{ label: "-", messages: [] }] });
    const replies = first.map(({ content, outcome }) => ({ text: content, cut: outcome !== "done" }));
    const marks = await api<Cell["marks"][]>(path, { body: { ...body, replies } });
    return first.map((cell, at) => ({ ...cell, marks: marks[at] }));
  }
  if (experiment.kind !== "cache") return first;
  const again = first.map(({ requests }) => ({ ...EMPTY_REPLY, earlier: requests?.[0] }));
  return send("/api/compare", { columns: requestsFor(experiment, new Date(Date.now() + MINUTE_MS)) }, again);
}

/** One after the other, so that the model has just read what a second list leaves out. */
async function runStages(
  stages: Stage[],
  place: Place | undefined,
  signal: AbortSignal,
  show: (cells: Cell[]) => void,
): Promise<Cell[]> {
  const done: Cell[] = [];
  for (const stage of stages) {
    done.push(...(await runColumns(stage, place, signal, (cells) => show([...done, ...cells]))));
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
  const rounds: Stage[] | undefined = experiment.kind === "tally" ? Array(experiment.times).fill(experiment) : stages;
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
      const cells = await (rounds
        ? runStages(rounds, place, signal, show)
        : runColumns(experiment, place, signal, show));
      update({ cells, error: cells.find((cell) => cell.error && !isWithheld(cell))?.error?.message });
    } catch (error) {
      update({ error: toWireError(error).message });
    }
  });
}
