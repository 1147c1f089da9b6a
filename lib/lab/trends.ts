import type { RunListing } from "./run-types";

export const MAX_POINTS = 6;

export interface TrendPoint {
  run: string;
  version: number;
  value: number;
}

/** One persona's pass rate over its versions, from runs that differ in nothing else. */
export interface Trend extends Pick<RunListing, "experiment" | "suite" | "modelName"> {
  persona: string;
  name: string;
  /** Oldest version first. */
  points: TrendPoint[];
}

/** `runs` are newest first. Each persona gets its newest line of two versions or more, and each version its newest run. */
export function trendsOf(runs: readonly RunListing[]): Trend[] {
  const lines = new Map<string, Trend>();
  for (const { id, subject, score, experiment, suite, modelName } of runs) {
    if (!subject?.id || !subject.version || !score) continue;
    const key = `${score.series} ${subject.id}`;
    const line = lines.get(key) ?? {
      persona: subject.id,
      name: subject.name,
      experiment,
      suite,
      modelName,
      points: [],
    };
    lines.set(key, line);
    if (!line.points.some(({ version }) => version === subject.version))
      line.points.push({ run: id, version: subject.version, value: score.value });
  }
  return [...lines.values()]
    .filter(({ points }) => points.length > 1)
    .filter((line, at, all) => all.findIndex(({ persona }) => persona === line.persona) === at)
    .map((line) => ({ ...line, points: line.points.sort((a, b) => a.version - b.version).slice(-MAX_POINTS) }));
}
