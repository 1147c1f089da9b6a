import type { ReactNode } from "react";
import { DataTable } from "@/components/ui/data-table";
import { useLocale, useText } from "@/lib/client/locale";
import { labText } from "@/lib/client/translations/lab";
import { describeCheck, describeDifference, describeRate, describeRateOf, LIKELY, verdictOn } from "@/lib/lab/labels";
import { notesOnFigures } from "@/lib/lab/notes";
import type { Difference, RunDetail, VariantResult } from "@/lib/lab/run-types";
import type { Tally } from "@/lib/lab/statistics";
import { hasChecks } from "@/lib/lab/suite-types";
import { inLocale } from "@/lib/text/locale";
import { type Behind, Figure, useNames } from "./figure";
import { IntervalChart } from "./interval-chart";

const share = (tally?: Tally | null): string => (tally?.judged ? `${tally.passed}/${tally.judged}` : "–");

interface DifferencesProps {
  differences: Difference[];
  /** The names of its two sides. */
  namesOf(difference: Difference): [from: string, to: string];
  behindOf(difference: Difference): Behind;
  /** Nothing above it gives the answer. */
  isLarge?: boolean;
}

/** What was found, in a sentence for each pair. */
export function Verdicts({ differences, namesOf, behindOf, isLarge }: DifferencesProps): ReactNode {
  const t = useText(labText);
  const locale = useLocale();
  return differences.map((one) => (
    <div key={`${one.from} ${one.to}`}>
      <p className={`font-semibold ${isLarge && differences.length === 1 ? "text-[1.25em] tracking-tight" : ""}`}>
        {verdictOn(one, ...namesOf(one), locale)}
      </p>
      <p className="text-muted">
        {t.byPoints(describeDifference(one, locale))}{" "}
        <Figure behind={behindOf(one)} className="link">
          {t.readReplies}
        </Figure>
      </p>
    </div>
  ));
}

/** Of a Sections run, it shows the whole persona against none, and the other variants that lost replies. */
export function EffectResults({ run, isLed }: { run: RunDetail; isLed: boolean }): ReactNode {
  const { plan, results } = run;
  const t = useText(labText);
  const locale = useLocale();
  const name = useNames(plan).variant;
  const variants = results.variants.filter((_, at) => !plan.variants[at]?.omit);
  const names = variants.map(({ id }) => name(id));
  const hasFiltered = results.variants.some(({ filtered }) => filtered);
  const listed = results.variants.filter((one) => variants.includes(one) || one.errors || one.cut || one.filtered);
  const figure = (id: string, text: string | number | undefined, more?: Partial<Behind>): ReactNode => (
    <Figure behind={{ variants: [id], ...more }}>{text}</Figure>
  );
  const isCharted = (one: VariantResult): boolean => plan.experiment !== "drift" && variants.includes(one);
  // The chart has the rates, where it has every row.
  const hasRates = !listed.every((one) => isCharted(one) && one.rate);
  const totals = listed.map((variant) => {
    const { id, rate, words, promptTokens, replyTokens, cut, filtered, errors } = variant;
    return [
      name(id),
      ...(hasRates ? [rate && isCharted(variant) ? t.charted : figure(id, describeRateOf(variant, locale))] : []),
      figure(id, share(rate)),
      ...[words, promptTokens, replyTokens].map((mean) => figure(id, Math.round(mean))),
      figure(id, cut, { status: "cut" }),
      ...(hasFiltered ? [figure(id, filtered, { status: "filtered" })] : []),
      figure(id, errors, { status: "error" }),
    ];
  });
  const byQuestion = plan.suite.tests.map((test, at) => [
    test.question,
    ...variants.map(({ id, byQuestion: tallies }) =>
      figure(id, hasChecks(plan.suite, test) ? share(tallies[at]) : t.unchecked, { question: at }),
    ),
  ]);
  const byCheck = results.checks.map((check, at) => [
    describeCheck(check, locale),
    ...variants.map(({ id, byCheck: rates }) => figure(id, describeRate(rates[at] ?? null, locale), { check })),
  ]);
  const round = plan.experiment === "drift" ? plan.drift.rounds : undefined;
  const explanation = notesOnFigures(run, locale).join(" ");

  return (
    <>
      {round && results.differences.length > 0 && <h2 className="font-medium text-muted">{t.lastRound}</h2>}
      <Verdicts
        isLarge={!isLed}
        differences={results.differences}
        namesOf={({ from, to }) => [name(from), name(to)]}
        behindOf={({ from, to }) => ({ variants: [from, to], round })}
      />
      {!round && variants.some(({ rate }) => rate) && (
        <IntervalChart
          title={t.rates}
          rows={variants.map(({ id, rate }) => ({ label: name(id), interval: rate, behind: { variants: [id] } }))}
        />
      )}
      <DataTable
        folded={isLed}
        label={t.totals}
        head={[
          t.variant,
          ...(hasRates ? [t.rates] : []),
          t.passed,
          t.words,
          t.tokensIn,
          t.tokensOut,
          t.cut,
          ...(hasFiltered ? [t.filtered] : []),
          t.errors,
        ]}
        rows={totals}
      />
      {explanation && <p className="text-[0.85em] text-muted leading-relaxed">{explanation}</p>}
      {!round && <DataTable folded label={t.byQuestion} head={[t.question, ...names]} rows={byQuestion} />}
      <DataTable folded label={t.byCheck} head={[t.check, ...names]} rows={byCheck} />
      <p className="text-[0.85em] text-muted leading-relaxed">
        {plan.suite.tests.length > 1 ? t.broadClaim : t.narrowClaim} {inLocale(LIKELY, locale)}
      </p>
    </>
  );
}
