import type { Experiment, LessonStep, ListedMessage } from "../lesson-format";
import type { SeenReply } from "../seen";
import type { SeenRun, StepText } from "./types";

/** Lengths are in characters. A longer text is cut, and ends in a mark that says so. */
export const KEPT = {
  steps: 200,
  runs: 5,
  replies: 40,
  prompts: 100,
  line: 500,
  text: 4000,
  prose: 20_000,
  /** Of all the runs of one step. The last is kept whatever its size. */
  allRuns: 100_000,
} as const;

const CUT = " […]";

function clip(text: string, most: number): string {
  return text.length <= most ? text : text.slice(0, most - CUT.length).replace(/[\ud800-\udbff]$/, "") + CUT;
}

function promptsOf(experiment: Experiment): { label: string; text: string }[] {
  if ("columns" in experiment) {
    const columns: { label: string; system?: string; persona?: string; messages?: ListedMessage[] }[] =
      experiment.columns;
    return columns.map(({ label, system, persona, messages = [] }) => {
      const history = messages.filter(({ off }) => !off).map(({ role, content }) => `${role}: ${content}`);
      return { label, text: [system ?? persona ?? "", ...history].join("\n").trim() };
    });
  }
  const messages: ListedMessage[] = "messages" in experiment ? experiment.messages : [];
  return messages.map(({ role, content }, at) => ({ label: `${at + 1} ${role}`, text: content }));
}

export function textOf({ title, explanation, prediction, experiment, takeaway }: LessonStep): StepText {
  return {
    title: clip(title, KEPT.line),
    explanation: clip(explanation, KEPT.prose),
    prediction: prediction && {
      question: clip(prediction.question, KEPT.text),
      options: prediction.options.map((option) => clip(option, KEPT.line)),
    },
    experiment: experiment && {
      question: "question" in experiment ? clip(experiment.question, KEPT.text) : undefined,
      prompts: promptsOf(experiment)
        .slice(0, KEPT.prompts)
        .map(({ label, text }) => ({ label: clip(label, KEPT.line), text: clip(text, KEPT.text) })),
    },
    takeaway: clip(takeaway, KEPT.prose),
  };
}

export function runOf(seen: readonly SeenReply[] | undefined): SeenRun | undefined {
  if (!seen?.length) return undefined;
  const replies = seen.slice(0, KEPT.replies).map(({ label, question, text, model, note }) => ({
    label: clip(label, KEPT.line),
    question: clip(question, KEPT.text),
    text: clip(text, KEPT.text),
    model: clip(model, KEPT.line),
    note: note && clip(note, KEPT.text),
  }));
  return { replies, omitted: seen.length - replies.length };
}

/** Labels and notes are left out of it, since they change with the reader's language. */
function isPartOf(part: SeenRun, whole: SeenRun): boolean {
  return part.replies.every(({ question, text, model }, at) => {
    const other = whole.replies[at];
    return other?.question === question && other.model === model && other.text === text;
  });
}

/** A run that is seen again, or that has grown by more replies, counts once. The oldest make room. */
export function withRun(runs: readonly SeenRun[], run: SeenRun | undefined): SeenRun[] {
  if (!run) return [...runs];
  const earlier = runs.findIndex((known) => isPartOf(known, run));
  if (earlier < 0 && runs.some((known) => isPartOf(run, known))) return [...runs];
  const kept = (earlier < 0 ? [...runs, run] : runs.with(earlier, run)).slice(-KEPT.runs);
  while (kept.length > 1 && JSON.stringify(kept).length > KEPT.allRuns) kept.shift();
  return kept;
}

export const isSameQuestion = (one: StepText, other: StepText): boolean =>
  JSON.stringify([one.prediction?.question, one.prediction?.options]) ===
  JSON.stringify([other.prediction?.question, other.prediction?.options]);
