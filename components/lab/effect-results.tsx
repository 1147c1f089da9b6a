import type { ReactNode } from "react";
import { DataTable } from "@/components/ui/data-table";
import { Notice } from "@/components/ui/notice";
import { useLocale, useText } from "@/lib/client/locale";
import { labText } from "@/lib/client/translations/lab";
import { describeCheck, describeDifference, describeRate, verdictOn } from "@/lib/lab/labels";
import type { Difference, RunDetail } from "@/lib/lab/run-types";
import { type Behind, Figure, useNames } from "./figure";
import { IntervalChart } from "./interval-chart";

const WORRYING_CUT_SHARE = 0.1;

interface DifferencesProps {
  title: string;
  differences: Difference[];
  /** The names of its two sides. */
  namesOf(difference: Difference): [from: string, to: string];
  behindOf(difference: Difference): Behind;
}

export function Differences({ title, differences, namesOf, behindOf }: DifferencesProps): ReactNode {
  const t = useText(labText);
  const locale = useLocale();
  if (differences.length === 0) return null;
  const rows = differences.map((one) => ({
    label: namesOf(one).toReversed().join(" − "),
    interval: one,
    behind: behindOf(one),
    quiet: one.verdict === "unclear",
  }));
  const verdicts = differences.map((one) => [verdictOn(one, ...namesOf(one), locale), describeDifference(one)]);
  return (
    <>
      <IntervalChart isDifference title={title} rows={rows} />
      <div className="font-semibold [&_th]:font-semibold!">
        <DataTable label={title} head={[t.verdict, t.differences]} rows={verdicts} />
      </div>
    </>
  );
}

/** Of a Sections run, it shows the whole persona against none. */
export function EffectResults({ run: { plan, results, progress } }: { run: RunDetail }): ReactNode {
  const t = useText(labText);
  const locale = useLocale();
  const name = useNames(plan).variant;
  const variants = results.variants.filter((_, at) => !plan.variants[at]?.omit);
  const names = variants.map(({ id }) => name(id));
  const cut = results.variants.reduce((sum, variant) => sum + variant.cut, 0);
  const figure = (id: string, text: string | number | undefined, more?: Partial<Behind>): ReactNode => (
    <Figure behind={{ variants: [id], ...more }}>{text}</Figure>
  );
  const totals = variants.map(({ id, rate, words, promptTokens, replyTokens, ...lost }) => [
    name(id),
    figure(id, describeRate(rate)),
    figure(id, `${rate?.passed ?? 0}/${rate?.judged ?? 0}`),
    ...[words, promptTokens, replyTokens].map((mean) => figure(id, Math.round(mean))),
    figure(id, lost.cut, { status: "cut" }),
    figure(id, lost.errors, { status: "error" }),
  ]);
  const byQuestion = plan.suite.tests.map(({ question }, at) => [
    question,
    ...variants.map(({ id, byQuestion: tallies }) =>
      figure(id, `${tallies[at]?.passed}/${tallies[at]?.judged}`, { question: at }),
    ),
  ]);
  const byCheck = results.checks.map((check, at) => [
    describeCheck(check, locale),
    ...variants.map(({ id, byCheck: rates }) => figure(id, describeRate(rates[at] ?? null), { check })),
  ]);
  const round = plan.drift?.rounds;

  return (
    <>
      {!plan.drift && (
        <IntervalChart
          title={t.rates}
          rows={variants.map(({ id, rate }) => ({ label: name(id), interval: rate, behind: { variants: [id] } }))}
        />
      )}
      <Differences
        title={round ? t.lastRound : t.differences}
        differences={results.differences}
        namesOf={({ from, to }) => [name(from), name(to)]}
        behindOf={({ from, to }) => ({ variants: [from, to], round })}
      />
      {cut > WORRYING_CUT_SHARE * progress.done && <Notice tone="warning">{t.manyCut(cut)}</Notice>}
      <DataTable
        label={t.rates}
        head={[t.variant, t.rates, t.passed, t.words, t.tokensIn, t.tokensOut, t.cut, t.errors]}
        rows={totals}
      />
      {!plan.drift && <DataTable folded label={t.byQuestion} head={[t.question, ...names]} rows={byQuestion} />}
      <DataTable folded label={t.byCheck} head={[t.check, ...names]} rows={byCheck} />
      <p className="text-[0.85em] text-muted leading-relaxed">
        {plan.suite.tests.length > 1 ? t.broadClaim : t.narrowClaim}
      </p>
    </>
  );
}
