import { createHash } from "node:crypto";
import { experimentOf } from "./experiments";
import { measuredIn } from "./measured";
import { pacer } from "./pace";
import type { PersonaMark, RunListing, RunPlan, Trial } from "./run-types";
import { allChecks, type Check, checkKey, isJudged, messagesOf } from "./suite-types";
import { count, isDecided, toRate, type Units } from "./tallies";
import { judgeOf, samplingOf } from "./variant";

// What the list of runs shows of one run.

export interface Heading extends Pick<RunListing, "experiment" | "suite" | "modelName"> {
  persona: PersonaMark | null;
}

export function headingOf(plan: RunPlan): Heading {
  const { persona, modelName = "" } = plan.variants[measuredIn(plan)] ?? {};
  return {
    experiment: plan.experiment,
    suite: plan.suite.name,
    modelName,
    persona: persona ? { id: persona.id, name: persona.name, version: persona.version, origin: persona.origin } : null,
  };
}

/** All that a pass rate rests on, but for the persona. Effect and Sections measure the whole persona alike. */
function seriesOf(plan: RunPlan): string {
  const { suite, variants, quick, frozen } = plan;
  const measured = variants[measuredIn(plan)];
  const essence = (checks: Check[]): string[] =>
    checks.map((check) => checkKey(check) + JSON.stringify(check.examples ?? "")).sort();
  const facts = [
    essence(suite.checks),
    suite.tests.map((test) => JSON.stringify([messagesOf(test), essence(test.checks)])).sort(),
    measured && [measured.model?.provider, measured.modelName, Object.entries(samplingOf(plan, measured)).sort()],
    allChecks(suite).some(isJudged) && judgeOf(plan)?.modelName,
    frozen?.addresses?.[measured?.model?.provider ?? ""],
    Boolean(quick),
    frozen && { ...frozen.config, model: frozen.config.model.max_iterations },
    plan.experiment === "drift" && [plan.drift, Math.min(plan.samples, suite.tests.length)],
    // A release has its own wording and settings.
    ...(measured?.persona?.origin === "published" ? ["published"] : []),
  ];
  return createHash("sha256").update(JSON.stringify(facts)).digest("hex").slice(0, 16);
}

/** The pass rate of a finished run's persona. It reads the replies of that one setup. */
export async function scoreOf(
  plan: RunPlan,
  trialsOf: (variant: number) => Promise<Trial[]>,
): Promise<RunListing["score"]> {
  // They ask tests of their own choosing.
  if (plan.experiment === "fix" || plan.experiment === "shorten") return undefined;
  const [units, pause]: [Units, () => Promise<void>] = [new Map(), pacer()];
  const { unit } = experimentOf(plan);
  for (const trial of await trialsOf(measuredIn(plan))) {
    if (isDecided(trial)) count(units, trial[unit], trial.status === "pass");
    await pause();
  }
  const rate = toRate(units);
  return rate ? { value: rate.value, passed: rate.passed, judged: rate.judged, series: seriesOf(plan) } : undefined;
}
