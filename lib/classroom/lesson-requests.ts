import type { TurnRequest } from "@/lib/agent/input";
import type { Column, ColumnsExperiment, Experiment, ListedMessage, WorkbenchExperiment } from "./lesson-format";

const switchedOn = (messages: readonly ListedMessage[]): TurnRequest["messages"] =>
  messages.filter(({ off }) => !off).map(({ role, content }) => ({ role, content }));

/** Tools come only with a persona. The advice on using them is left out, so that columns differ in the tools alone. */
function withTools({ system = "", tools = [], force, needs_approval }: Column): Partial<TurnRequest> {
  const grants = Object.fromEntries(tools.map((name) => [name, needs_approval ? "ask" : "allow"]));
  const source = `---\ntools: ${JSON.stringify(grants)}\n---\n${system}`;
  return { source, omit: ["tools"], tool_choice: force ? "required" : undefined };
}

function requestFor(column: Column, question: string, now: Date): TurnRequest {
  const { system, persona, reminder, messages } = column;
  const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
  const conversation = [...switchedOn(messages), { role: "user" as const, content: question }];
  if (column.tools) return { messages: conversation, ...withTools(column), timeZone };
  if (persona?.trim()) return { messages: conversation, source: persona, reminder, channel: "web", timeZone };
  const content = system?.replaceAll("{{clock}}", now.toTimeString().slice(0, 8));
  return { messages: content?.trim() ? [{ role: "system", content }, ...conversation] : conversation, exact: true };
}

/** One request for each column. `now` is what {{clock}} in a system message reads. */
export function requestsFor(experiment: ColumnsExperiment | WorkbenchExperiment, now: Date): TurnRequest[] {
  const { max_tokens, temperature, seed } = experiment;
  const requests =
    experiment.kind === "workbench"
      ? [{ messages: switchedOn(experiment.messages), exact: true }]
      : experiment.columns.map((column) => requestFor(column, experiment.question, now));
  return requests.map((request) => ({ ...request, max_tokens, temperature, seed, quick: true }));
}

/** The list with the messages of its `then_off` switched off, or on. */
export function withCut(list: WorkbenchExperiment, off: boolean): WorkbenchExperiment {
  const messages = list.messages.map((message, at) =>
    list.then_off?.includes(at + 1) ? { ...message, off } : message,
  );
  return { ...list, messages };
}

/** In the form that a lesson's file has, which is the one that `experimentSchema` reads. */
export function asWritten(experiment: ColumnsExperiment): object {
  const columns = experiment.columns.map(({ messages, ...column }) => ({
    ...column,
    messages: messages.map(({ role, content, off }) => ({ [role]: content, off })),
  }));
  return { ...experiment, columns };
}

export type Stage = ColumnsExperiment | WorkbenchExperiment;

/**
 * What a presentation runs in turn, where a learner would press Run more than once: columns as many `times` as they
 * ask, or a list before and after its `then_off`, whichever way those messages have been left.
 */
export function stagesOf(experiment: Experiment): Stage[] | undefined {
  if (experiment.kind === "columns" && experiment.times) return Array(experiment.times).fill(experiment);
  if (experiment.kind !== "workbench" || !experiment.then_off) return undefined;
  return [withCut(experiment, false), withCut(experiment, true)];
}
