import type { Experiment, LabExperiment, WorkbenchExperiment } from "@/lib/classroom/lesson-format";
import type { SeenReply } from "@/lib/classroom/seen";
import { api } from "@/lib/client/api";
import { readLocal } from "@/lib/client/storage/local";
import { describeRateOf, describeStatus, questionOf } from "@/lib/lab/labels";
import type { RunDetail, Trial } from "@/lib/lab/run-types";
import { type Bilingual, inLocale, type Locale } from "@/lib/text/locale";
import { areWhole, type Cell, experimentKey, isWithheld, type Place, useFindings } from "./experiments";
import { type Recording, recordedCells } from "./recordings";
import { callNotes, tallyNotes, tracingNotes } from "./seen-notes";
import { cellsOfColumn } from "./tally";

/** A finished experiment, live or recorded. `experiment` is as it was sent. */
export interface Shown {
  experiment: Experiment;
  cells?: Cell[];
  run?: RunDetail;
  trials?: Trial[];
}

function seenOf(cell: Cell, label: string, question: string, notes: string[] = []): SeenReply {
  const all = isWithheld(cell) && cell.error ? [cell.error.message] : notes;
  const text = cell.outcome === "length" ? `${cell.content} …` : cell.content;
  return { label, question, text, model: cell.sent?.model ?? "", ...(all.length > 0 && { note: all.join("\n") }) };
}

function seenInList({ messages, then_off = [] }: WorkbenchExperiment, cells: Cell[], locale: Locale): SeenReply[] {
  const off = cells.length > 1 ? then_off : messages.flatMap(({ off }, at) => (off ? at + 1 : []));
  const whole: Bilingual = ["The whole list", "完整的列表"];
  const cut: Bilingual = [
    `Without ${off.length > 1 ? "messages" : "message"} ${off.join(", ")}`,
    `去掉第 ${off.join("、")} 条后`,
  ];
  return cells.map((cell, at) => {
    const question = cell.requests?.[0]?.messages.findLast(({ role }) => role === "user")?.content ?? "";
    return seenOf(cell, inLocale(off.length > 0 && at === cells.length - 1 ? cut : whole, locale), question);
  });
}

/** For each column, one reply that passed and one that failed, where it has them. */
function seenInLab({ columns }: LabExperiment, run: RunDetail, trials: Trial[], locale: Locale): SeenReply[] {
  return run.results.variants.flatMap((result, variant) => {
    const own = trials.filter((trial) => trial.variant === variant);
    const judged = ["pass", "fail"].flatMap((wanted) => own.find(({ status }) => status === wanted) ?? []);
    const rate = describeRateOf(result, locale);
    return (judged.length > 0 ? judged : own.slice(0, 1)).map((trial) => {
      const status = describeStatus(trial, locale);
      return {
        label: columns[variant]?.label ?? "",
        question: questionOf(run.plan, trial, locale),
        text: trial.text,
        model: run.plan.variants[variant]?.modelName ?? "",
        note: inLocale(
          [`This reply: ${status}. The column's pass rate: ${rate}.`, `这条回复：${status}。这一栏的通过率：${rate}。`],
          locale,
        ),
      };
    });
  });
}

export function seenRepliesOf({ experiment, cells = [], run, trials = [] }: Shown, locale: Locale): SeenReply[] {
  if (experiment.kind === "lab") return run ? seenInLab(experiment, run, trials, locale) : [];
  if (experiment.kind === "workbench") return seenInList(experiment, cells, locale);
  const { columns, question } = experiment;
  return columns.flatMap(({ label }, column) => {
    const own = cellsOfColumn(cells, column, columns.length);
    return own.map((cell, at) =>
      seenOf(cell, label, question, [
        ...callNotes(cell, experiment.kind === "tools", locale),
        ...tracingNotes(cell, locale),
        ...tallyNotes(cell, at === own.length - 1 ? own : undefined, locale),
      ]),
    );
  });
}

async function foundAt(key: string): Promise<Shown | undefined> {
  const findings = useFindings.getState()[key];
  if (!findings || findings.error) return undefined;
  if (!findings.runId) return areWhole(findings) ? findings : undefined;
  const path = `/api/runs/${findings.runId}`;
  const [run, trials] = await Promise.all([api<RunDetail>(path), api<Trial[]>(`${path}/replies`)]);
  return run.status === "done" ? { experiment: findings.experiment, run, trials } : undefined;
}

/** For a step that is not on screen: from this tab's finished run, or else the saved recording, or else none. */
export async function seenRepliesAt(place: Place, experiment: Experiment, locale: Locale): Promise<SeenReply[]> {
  const key = experimentKey(place, experiment);
  // A Lab run may have been deleted since, and the recording then stands in, as it does on screen.
  const found = await foundAt(key).catch(() => undefined);
  if (found) return seenRepliesOf(found, locale);
  const recording = readLocal<Recording>(`recording:${key}`);
  return recording ? seenRepliesOf({ ...recording, cells: recordedCells(recording) }, locale) : [];
}
