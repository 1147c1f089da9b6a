import { countWords } from "@/lib/text/words";
import { experimentOf } from "./experiments";
import { mapPaced, pacer } from "./pace";
import type { Results, RunPlan, Trial, VariantResult } from "./run-types";
import { allChecks, checkKey } from "./suite-types";
import { isDecided, NO_REPLIES, Tallies, toRate } from "./tallies";
import { countUnapplied } from "./unapplied";

/** A sure failure settles a reply, whatever the judge made of its other checks. */
const restsOnGuess = (trial: Trial): boolean =>
  isDecided(trial) &&
  trial.checks.some(({ unsure }) => unsure) &&
  trial.checks.every(({ pass, unsure }) => pass || unsure);

/** Works on a run at any stage, in one pass over its replies. */
export async function computeResults(plan: RunPlan, trials: readonly Trial[]): Promise<Results> {
  const experiment = experimentOf(plan);
  const checks = new Map(allChecks(plan.suite).map((check) => [checkKey(check), check]));
  const units = experiment.unit === "question" ? plan.suite.tests.length : plan.samples;
  const talliesById = new Map<string, Tallies>();
  const pause = pacer();

  const variants = await mapPaced(plan.variants.entries(), async ([index, { id }]): Promise<VariantResult> => {
    const own = trials.filter(({ variant }) => variant === index);
    const tallies = new Tallies();
    talliesById.set(id, tallies);
    const written = { replies: 0, words: 0, promptTokens: 0, replyTokens: 0 };
    for (const trial of own) {
      await pause();
      tallies.add(trial, trial[experiment.unit]);
      // A reply whose stream broke has no usage, and its zeros would pull the means down.
      if (trial.everyday || trial.error) continue;
      written.replies++;
      written.words += countWords(trial.text);
      written.promptTokens += trial.promptTokens;
      written.replyTokens += trial.replyTokens;
    }
    const mean = (size: keyof typeof written): number => written[size] / (written.replies || 1);
    const having = (wanted: Trial["status"]): number => own.filter(({ status }) => status === wanted).length;
    return {
      id,
      rate: toRate(tallies.overall),
      errors: having("error"),
      cut: having("cut"),
      filtered: having("filtered"),
      unchecked: having("unchecked"),
      shortened: own.filter(({ droppedRounds }) => droppedRounds).length,
      unsure: own.filter(restsOnGuess).length,
      words: mean("words"),
      promptTokens: mean("promptTokens"),
      replyTokens: mean("replyTokens"),
      unapplied: countUnapplied(own),
      byQuestion: Array.from({ length: units }, (_, unit) => tallies.overall.get(unit) ?? NO_REPLIES),
      byCheck: [...checks.keys()].map((key) => toRate(tallies.byCheck.get(key))),
    };
  });
  const talliesOf = (id: string): Tallies => talliesById.get(id) ?? new Tallies();
  return experiment.analyse(plan, { checks: [...checks.values()], variants }, talliesOf);
}
