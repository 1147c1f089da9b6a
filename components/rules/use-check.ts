import { type UseQueryResult, useMutation } from "@tanstack/react-query";
import { useDeferredValue, useMemo, useState } from "react";
import { useMeasures } from "@/components/persona/use-measures";
import { useText } from "@/lib/client/locale";
import { costOfRun, startRuleRun, useRuleReport, useRulesIndex } from "@/lib/client/queries/rules";
import { isGone } from "@/lib/client/queries/runs";
import { rulesText } from "@/lib/client/translations/rules";
import { findRules, type Rule } from "@/lib/lab/rules/find";
import { placesNow } from "@/lib/lab/rules/follow";
import type { RuleRequest } from "@/lib/lab/rules/plan";
import type { RuleCost, RuleReport } from "@/lib/lab/rules/report-types";
import type { RulesIndex } from "@/lib/lab/rules/start";
import type { ModelChoice } from "@/lib/model/types";
import { isSameButForGuards } from "@/lib/persona/format";
import type { PersonaFile } from "@/lib/persona/types";

/** A check that may make more calls than this asks first. */
const CALLS_UNASKED = 300;

export interface Checking {
  index: RulesIndex | undefined;
  /** The last check, unless nothing is left of the text that it checked. */
  report: RuleReport | undefined;
  fault: UseQueryResult["error"];
  /** Where each of its rules is in the editor's text. */
  places: (Rule | undefined)[];
  /** Why it no longer speaks for the persona. */
  staleness: string | undefined;
  /** Whether a run had the model and the test set that one would have now. */
  hadSameSetup(report: RuleReport): boolean;
  isStarting: boolean;
  /** Why the last press started nothing. */
  refusal: Error | null;
  /** A long check that waits for a yes. */
  question: { cost: RuleCost; answer(isYes: boolean): void } | undefined;
  start(propose?: RuleRequest["propose"]): void;
}

export function useCheck(file: PersonaFile, source: string, model: ModelChoice | undefined): Checking {
  const t = useText(rulesText);
  const index = useRulesIndex(file.id);
  const last = useRuleReport(index.data?.runs.check);
  const modelNow = useMeasures(file.id, source, model)?.model.model;
  const [question, setQuestion] = useState<Checking["question"]>();
  const starting = useMutation({
    async mutationFn(propose: RuleRequest["propose"]) {
      const request = { source: source === file.source ? undefined : source, model, propose };
      const cost = await costOfRun(file.id, request);
      const isWanted =
        cost.estimate.calls <= CALLS_UNASKED || (await new Promise<boolean>((answer) => setQuestion({ cost, answer })));
      setQuestion(undefined);
      if (isWanted) await startRuleRun(file.id, request);
    },
  });

  const [settled, checked] = [useDeferredValue(source), isGone(last.error) ? undefined : last.data?.checked];
  const places = useMemo(() => {
    if (checked === undefined) return [];
    const rules = findRules(settled);
    return settled === checked ? rules : placesNow(findRules(checked), rules).map((place) => rules[place ?? -1]);
  }, [checked, settled]);
  const report = settled === checked || places.some(Boolean) ? last.data : undefined;

  function stalenessOf({ checked: text, model: used, status, suiteVersion }: RuleReport): string | undefined {
    if (!isSameButForGuards(text, source)) return t.staleText;
    if (status === "running") return undefined;
    if (modelNow && modelNow !== used) return t.staleModel(used);
    // The check itself adds tests, so an answer from before its end says nothing.
    const isLater = index.data?.running === false;
    return isLater && index.data?.version !== suiteVersion ? t.staleTests : undefined;
  }

  return {
    index: index.data,
    report,
    fault: last.error,
    places,
    staleness: report && stalenessOf(report),
    hadSameSetup: ({ model: used, suiteVersion }) =>
      used === (modelNow ?? used) && suiteVersion === index.data?.version,
    isStarting: starting.isPending,
    refusal: starting.error,
    question,
    start: (propose) => starting.mutate(propose),
  };
}
